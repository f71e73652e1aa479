import { join } from "@std/path";
import { stat } from "../lib/platform/files.ts";
import { run } from "./run.ts";

/** A folder for downloaded tools, outside the checkout. */
export function cacheFolder(name: string): string {
  const home = Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE") ?? ".";
  return join(Deno.env.get("XDG_CACHE_HOME") ?? join(home, ".cache"), "ctxhook-dev", name);
}

async function installed(
  name: string,
  install: (folder: string) => Promise<void>,
): Promise<string> {
  const folder = cacheFolder(name.replace(/[^\w.-]+/g, "-"));
  const done = join(folder, ".installed");
  if (!stat(done)) {
    await install(folder);
    Deno.writeTextFileSync(done, "");
  }
  return folder;
}

/** Installs a conda-forge package, such as `deno=1.41.0`, once, and returns its `bin` folder. */
export async function condaPackage(spec: string): Promise<string> {
  const create = (folder: string): Promise<void> =>
    run("micromamba", [
      "create",
      "-y",
      "-q",
      "-p",
      folder,
      "--override-channels",
      "-c",
      "conda-forge",
      spec,
    ]);
  return join(await installed(spec, create), "bin");
}

/** Installs an npm package once, without its scripts, and returns the `node_modules` around it. */
export async function npmPackage(spec: string, ...flags: string[]): Promise<string> {
  const install = (folder: string): Promise<void> =>
    run("npm", [
      "install",
      "--prefix",
      folder,
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      ...flags,
      spec,
    ]);
  return join(await installed(spec, install), "node_modules");
}
