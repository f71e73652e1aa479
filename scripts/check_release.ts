// Runs the real compiler on the release's flags for each target, with nothing but npm to fetch
// from. Each target's own Deno stands in for its runtime, so the output cannot run. It does show
// that the flags are accepted, and what is embedded.
import { join } from "@std/path";
import { listFolder, remove } from "../lib/platform/files.ts";
import { releaseArguments } from "./build.ts";
import { bundle } from "./bundle.ts";
import { npmPackage } from "./cache.ts";
import { run } from "./run.ts";

/** The targets of the checks workflow, each with the npm package of its Deno. */
const TARGETS = {
  "x86_64-unknown-linux-gnu": "@deno/linux-x64-glibc",
  "aarch64-unknown-linux-gnu": "@deno/linux-arm64-glibc",
  "x86_64-apple-darwin": "@deno/darwin-x64",
  "aarch64-apple-darwin": "@deno/darwin-arm64",
  "x86_64-pc-windows-msvc": "@deno/win32-x64",
};

const scratch = Deno.makeTempDirSync();
try {
  const dist = join(scratch, "dist");
  const entry = await bundle(dist);
  for (const [target, deno] of Object.entries(TARGETS)) {
    const extension = target.includes("windows") ? ".exe" : "";
    // Without --force, npm refuses a package for another system.
    const modules = await npmPackage(`${deno}@${Deno.version.deno}`, "--force", "--loglevel=error");
    const output = join(scratch, `ctxhook${extension}`);
    await run(Deno.execPath(), releaseArguments(entry, output, target), {
      DENORT_BIN: join(modules, deno, `deno${extension}`),
    });
    const binary = new TextDecoder("latin1").decode(Deno.readFileSync(output));
    const missing = listFolder(dist).map(({ name }) => name)
      .filter((name) => !binary.includes(`{"n":"${name}"`));
    if (missing.length) throw new Error(`The build for ${target} lacks ${missing.join(", ")}.`);
    remove(output);
    console.log(`${target} compiles, with every bundle.`);
  }
} finally {
  remove(scratch);
}
