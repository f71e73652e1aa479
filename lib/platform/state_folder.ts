import { join, resolve } from "@std/path";
import { shortHash } from "../text/hash.ts";
import { Failure, type Problem, reason } from "./failure.ts";
import type { Env } from "./io.ts";

export function homeFolder(env: Env): string | undefined {
  return Deno.build.os === "windows" ? env("USERPROFILE") ?? env("HOME") : env("HOME");
}

/** The state folder. Its last part is the version of the formats inside. */
export function stateRoot(env: Env, os: string = Deno.build.os): string {
  const chosen = env("CTXHOOK_STATE_DIR");
  if (chosen) return resolve(chosen, "v1");
  const base = env(os === "windows" ? "LOCALAPPDATA" : "XDG_STATE_HOME");
  if (base) return resolve(base, "ctxhook/v1");
  const home = homeFolder(env);
  if (!home) {
    throw new Failure({
      code: "state-folder-unknown",
      message: "Cannot find a state folder.",
      fix: "Set HOME or CTXHOOK_STATE_DIR.",
    });
  }
  return resolve(
    home,
    os === "darwin" ? "Library/Application Support" : ".local/state",
    "ctxhook/v1",
  );
}

export function vaultsFolder(root: string): string {
  return join(root, "vaults");
}

export function vaultStateFolder(root: string, vault: string | undefined): string {
  return join(vaultsFolder(root), vault ? shortHash(vault) : "none");
}

/** Holds the path of the vault that `init` recorded, and nothing else. */
export function defaultVaultFile(root: string): string {
  return join(root, "default-vault");
}

export function stateUnwritable(root: string, error: unknown): Problem {
  return {
    code: "state-unwritable",
    message: `Cannot write the state folder ${root}: ${reason(error)}.`,
    fix: "Make it writable, or set CTXHOOK_STATE_DIR.",
  };
}
