import { parseArgs } from "@std/cli/parse-args";
import { join } from "@std/path";
import { runtimeFlags } from "../lib/platform/permissions.ts";
import { bundle, DIST } from "./bundle.ts";
import { condaPackage } from "./cache.ts";
import { run } from "./run.ts";

/** Compiles with the last Deno that needs no download for it. Not for a published release. */
export async function compileOffline(entry: string, output: string): Promise<void> {
  const deno = join(await condaPackage("deno=1.41.0"), "deno");
  const args = ["compile", "--no-check", ...runtimeFlags(Deno.build.os), "-o", output, entry];
  await run(deno, args, { DENORT_BIN: deno, DENO_NO_UPDATE_CHECK: "1" });
}

async function compile(entry: string, output: string, target: string): Promise<void> {
  const flags = runtimeFlags(target.includes("windows") ? "windows" : "unix");
  await run(Deno.execPath(), [
    "compile",
    "--no-check",
    ...flags,
    "--target",
    target,
    "-o",
    output,
    entry,
  ]);
}

if (import.meta.main) {
  const { offline, target } = parseArgs(Deno.args, { boolean: ["offline"], string: ["target"] });
  const entry = await bundle();
  const output = join(DIST, "ctxhook");
  await (offline
    ? compileOffline(entry, output)
    : compile(entry, output, String(target ?? Deno.build.target)));
}
