import { join } from "@std/path";
import type { HostName } from "../hosts/list.ts";
import { Failure, reason } from "../platform/failure.ts";
import { readText, remove } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { parseObject } from "../platform/stdin.ts";
import { defaultVaultFile } from "../platform/state_folder.ts";

/** One run of `init`, as `uninstall` and `doctor` need to know it. Both also work without it. */
export interface Install {
  host: HostName;
  /** Undefined for the user's settings. */
  folder?: string;
  /** Undefined if the user had no vault. */
  vault?: string;
  /** The folders that it made. */
  made: string[];
}

function installsFile(stateRoot: string): string {
  return join(stateRoot, "installs.json");
}

export function readInstalls(stateRoot: string): Install[] {
  const installs = parseObject(readText(installsFile(stateRoot)) ?? "")?.installs;
  return Array.isArray(installs) ? installs : [];
}

/** Stores the installs and the default vault, or forgets the latter if there is none. */
export function writeInstalls(stateRoot: string, installs: Install[], vault?: string): void {
  try {
    replacePrivate(installsFile(stateRoot), JSON.stringify({ installs }));
    if (vault) replacePrivate(defaultVaultFile(stateRoot), vault);
    else remove(defaultVaultFile(stateRoot));
  } catch (error) {
    throw new Failure({
      code: "state-unwritable",
      message: `Cannot write the state folder ${stateRoot}: ${reason(error)}.`,
      fix: "Make it writable, or set CTXHOOK_STATE_DIR.",
    });
  }
}

export function defaultVault(stateRoot: string): string | undefined {
  return readText(defaultVaultFile(stateRoot));
}
