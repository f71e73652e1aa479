// Runs the real compiler on the release's flags for each target, with no download. This Deno
// stands in for the runtime, so the output cannot run. It does show what would be embedded.
import { join } from "@std/path";
import { listFolder, remove } from "../lib/platform/files.ts";
import { releaseArguments, TARGETS } from "./build.ts";
import { bundle } from "./bundle.ts";
import { run } from "./run.ts";

const scratch = Deno.makeTempDirSync();
try {
  const dist = join(scratch, "dist");
  const entry = await bundle(dist);
  for (const target of TARGETS) {
    const output = join(scratch, target.includes("windows") ? "ctxhook.exe" : "ctxhook");
    await run(Deno.execPath(), releaseArguments(entry, output, target), {
      DENORT_BIN: Deno.execPath(),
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
