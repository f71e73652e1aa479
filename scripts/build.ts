import { parseArgs } from "@std/cli/parse-args";
import { dirname, join } from "@std/path";
import { stat } from "../lib/platform/files.ts";
import { NO_IMPORTS, runtimeFlags } from "../lib/platform/sandbox.ts";
import { bundle, bundleNames, DIST } from "./bundle.ts";
import { condaPackage } from "./cache.ts";
import { run } from "./run.ts";

/** The compiler cannot see which bundles the entry loads, so each is named. */
function includes(entry: string): string[] {
  return bundleNames().map((name) => join(dirname(entry), name)).filter(stat)
    .flatMap((file) => ["--include", file]);
}

/** Compiles with the last Deno that needs no download for it. Not for a published release. */
export async function compileOffline(entry: string, output: string): Promise<void> {
  const deno = join(await condaPackage("deno=1.41.0"), "deno");
  // That version has no right to import, and so no flags for it.
  const flags = runtimeFlags(Deno.build.os, false).filter((flag) => !NO_IMPORTS.includes(flag));
  const args = ["compile", "--no-check", ...flags, ...includes(entry), "-o", output, entry];
  await run(deno, args, { DENORT_BIN: deno, DENO_NO_UPDATE_CHECK: "1" });
}

/** The arguments with which this Deno compiles a release. */
export function releaseArguments(entry: string, output: string, target: string): string[] {
  // A compiled program caches only its entry, and not the bundles that it loads.
  const flags = runtimeFlags(target.includes("windows") ? "windows" : "unix", false);
  // The cache has a predictable path in the temporary folder, which on Linux all users can write.
  if (target.includes("linux")) flags.push("--no-code-cache");
  return [
    "compile",
    "--no-check",
    ...flags,
    ...includes(entry),
    "--target",
    target,
    "-o",
    output,
    entry,
  ];
}

if (import.meta.main) {
  const { offline, target } = parseArgs(Deno.args, { boolean: ["offline"], string: ["target"] });
  const entry = await bundle();
  const output = join(DIST, "ctxhook");
  if (offline) await compileOffline(entry, output);
  else {
    const triple = String(target ?? Deno.build.target);
    await run(Deno.execPath(), releaseArguments(entry, output, triple));
  }
}
