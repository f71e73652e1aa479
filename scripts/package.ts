import { parseArgs } from "@std/cli/parse-args";
import { join, resolve } from "@std/path";
import { completionScript, SHELLS } from "../lib/cli/completions.ts";
import { remove, stat } from "../lib/platform/files.ts";
import { DIST } from "./bundle.ts";
import { notices } from "./notices.ts";
import { ROOT, run } from "./run.ts";

async function sha256(path: string): Promise<string> {
  const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", Deno.readFileSync(path)));
  return [...sum].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Writes the release archive of a binary into `out`, with its SHA-256 sum beside it. */
export async function pack(binary: string, target: string, out: string): Promise<string> {
  const windows = target.includes("windows");
  const name = `ctxhook-${target}.${windows ? "zip" : "tar.gz"}`;
  const archive = join(out, name);
  const stage = Deno.makeTempDirSync();
  try {
    Deno.copyFileSync(binary, join(stage, windows ? "ctxhook.exe" : "ctxhook"));
    for (const file of ["README.md", "LICENSE"].filter((file) => stat(join(ROOT, file)))) {
      Deno.copyFileSync(join(ROOT, file), join(stage, file));
    }
    Deno.writeTextFileSync(join(stage, "NOTICES.txt"), notices());
    Deno.mkdirSync(join(stage, "completions"));
    for (const shell of SHELLS) {
      const file = shell === "zsh" ? "_ctxhook" : `ctxhook.${shell}`;
      Deno.writeTextFileSync(join(stage, "completions", file), completionScript(shell));
    }
    Deno.mkdirSync(out, { recursive: true });
    // Windows' own tar writes zip files; the one that Git puts first on the PATH does not.
    const system = Deno.env.get("SYSTEMROOT");
    if (windows && !system) throw new Error("A Windows archive has to be made on Windows.");
    const tar = windows ? join(system!, "System32", "tar.exe") : "tar";
    const files = [...Deno.readDirSync(stage)].map(({ name }) => name).sort();
    await run(tar, [windows ? "-acf" : "-czf", archive, "-C", stage, ...files]);
  } finally {
    remove(stage);
  }
  Deno.writeTextFileSync(`${archive}.sha256`, `${await sha256(archive)}  ${name}\n`);
  return archive;
}

if (import.meta.main) {
  const flags = parseArgs(Deno.args, { string: ["target", "out"] });
  const target = String(flags.target ?? Deno.build.target);
  const binary = join(DIST, target.includes("windows") ? "ctxhook.exe" : "ctxhook");
  if (!stat(binary)) {
    console.error(`Cannot find ${binary}. Run the task build or build:offline first.`);
    Deno.exit(1);
  }
  console.log(await pack(binary, target, resolve(String(flags.out ?? DIST))));
}
