import { join } from "@std/path";
import type { HostName } from "../hosts/list.ts";
import { Failure } from "../platform/failure.ts";
import { readText, remove } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { defaultVaultFile, stateUnwritable } from "../platform/state_folder.ts";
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
