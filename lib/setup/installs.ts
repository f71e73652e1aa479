import { join } from "@std/path";
import type { HostName } from "../hosts/list.ts";
import { Failure, type Problem } from "../platform/failure.ts";
import { appendPrivate, attempt, readText, remove, stat } from "../platform/files.ts";
import { defaultVaultFile, stateUnwritable } from "../platform/places.ts";
import { replacePrivate } from "../platform/write.ts";
import { parseObject } from "../text/json.ts";

/** One run of `init`, as `uninstall` and `doctor` need to know it. Both also work without it. */
export interface Install {
  host: HostName;
  /** Undefined for the user's settings. */
  folder?: string;
  /** Undefined if the user had no vault. */
  vault?: string;
  /** The folders that it made. */
  made: string[];
  /** The `WIRING_VERSION` that it wrote. Releases before 0.3 recorded none. */
  wiring?: number;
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
    throw new Failure(stateUnwritable(stateRoot, error));
  }
}

export function defaultVault(stateRoot: string): string | undefined {
  return readText(defaultVaultFile(stateRoot));
}

/** Raise this when `init` writes something new that an upgrade needs, such as another hook. */
export const WIRING_VERSION = 1;

export function isOutdated({ wiring = 0 }: Install): boolean {
  return wiring < WIRING_VERSION;
}

/** Says, once for each version, that this host was wired by an earlier release. */
export function outdatedWiring(stateRoot: string, host: string): Problem | undefined {
  if (!readInstalls(stateRoot).some((each) => each.host === host && isOutdated(each))) return;
  const told = join(stateRoot, `wiring-${WIRING_VERSION}-${host}.told`);
  if (stat(told)) return;
  attempt(() => appendPrivate(told, ""));
  return {
    code: "wiring-outdated",
    message: "The hooks were set up by an earlier release.",
    fix: "Run `ctxhook init` once to renew them everywhere.",
  };
}
