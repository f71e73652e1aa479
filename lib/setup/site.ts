import { basename, DELIMITER, fromFileUrl, isAbsolute, join } from "@std/path";
import { type HostName, HOSTS, WIRINGS } from "../hosts/list.ts";
import type { Site, Wiring } from "../hosts/wiring.ts";
import { Failure } from "../platform/failure.ts";
import { realPath, stat } from "../platform/files.ts";
import type { Env } from "../platform/io.ts";
import type { Places } from "../platform/places.ts";
import { runtimeFlags } from "../platform/sandbox.ts";
import { type Install, readInstalls } from "./installs.ts";

/** The words that start this very program, whatever PATH the host has. */
export function findProgram(env: Env): string[] {
  const launcher = env("CTXHOOK_LAUNCHER");
  if (launcher && stat(launcher)) return [launcher];
  const self = Deno.execPath();
  // A runtime that does not say whether it is a compiled program is known by its name.
  const compiled = Deno.build.standalone ?? !/^deno/i.test(basename(self));
  if (!compiled) {
    return [self, "run", ...runtimeFlags(Deno.build.os), fromFileUrl(Deno.mainModule)];
  }
  // A package manager's link outlives the versioned file behind it.
  const link = env("PATH")?.split(DELIMITER).filter(isAbsolute)
    .map((folder) => join(folder, basename(self)))
    .find((path) => realPath(path) === self);
  return [link ?? self];
}

/** One host's wiring in one place. */
export interface Target {
  host: HostName;
  site: Site;
  wiring: Wiring;
  /** What an earlier `init` recorded of it. */
  install?: Install;
}

/** `folder` is undefined for the user's settings. The vault is by default the one wired before. */
export function findTarget(
  env: Env,
  places: Places,
  host: HostName,
  folder: string | undefined,
  vault?: string,
): Target {
  const { home, stateRoot } = places;
  if (!home) {
    throw new Failure({
      code: "home-missing",
      message: "Cannot find your home folder.",
      fix: "Set HOME.",
    });
  }
  if (HOSTS[host].alwaysGlobal) folder = undefined;
  const install = readInstalls(stateRoot).find((each) =>
    each.host === host && each.folder === folder
  );
  const site: Site = {
    program: findProgram(env),
    folder,
    vault: vault ?? install?.vault ?? places.vault ?? places.work,
    formerVault: install?.vault,
    home: realPath(home) ?? home,
    stateRoot,
    env,
    windows: Deno.build.os === "windows",
  };
  return { host, site, wiring: WIRINGS[host](site), install };
}

/** Each place that may be wired for a session here: the user's settings, then nearby folders. */
export function targetsAround(env: Env, places: Places, hosts: readonly HostName[]): Target[] {
  const near = [places.launch, places.work, places.outside ? undefined : places.vault];
  const targets = hosts.flatMap((host) =>
    [...new Set([undefined, ...HOSTS[host].alwaysGlobal ? [] : near])]
      .map((folder) => findTarget(env, places, host, folder))
  );
  // In the home folder, some hosts' own settings and the user's are one file.
  const key = ({ wiring }: Target): string => wiring.settings?.path ?? wiring.base;
  return targets.filter((target) => targets.find((other) => key(other) === key(target)) === target);
}
