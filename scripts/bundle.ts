import { dirname, join } from "@std/path";
import { listFolder, remove } from "../lib/platform/files.ts";
import { VERSION } from "../lib/platform/version.ts";
import { WORD_LIST } from "../lib/english/word_list.ts";
import { digest } from "../lib/text/hash.ts";
import { CHUNKS } from "./chunk_list.ts";
import { EXTERNAL, splitSource } from "./chunks.ts";
import { ROOT, run } from "./run.ts";

export const DIST: string = join(ROOT, "dist");

function readFolder(folder: string): [string, string][] {
  return listFolder(join(ROOT, folder)).sort((a, b) => a.name < b.name ? -1 : 1).flatMap(
    ({ name, isDirectory }) => {
      const path = `${folder}/${name}`;
      return isDirectory ? readFolder(path) : [[path, Deno.readTextFileSync(join(ROOT, path))]];
    },
  );
}

/** The source, with the modules whose exports are worked out now, so that no run has to. */
function readSource(os: string): Map<string, string> {
  const top = ["main.ts", "deno.json", "deno.lock"].map((
    name,
  ): [string, string] => [name, Deno.readTextFileSync(join(ROOT, name))]);
  const files = new Map([...top, ...readFolder("lib")]);
  const constants = (values: Record<string, string>): string =>
    Object.entries(values).map(([name, value]) =>
      `export const ${name} = ${JSON.stringify(value)};\n`
    ).join("");
  // Every start would otherwise compile the path functions of the other system too.
  const paths = `/path/${os === "windows" ? "windows" : "posix"}/mod.js`;
  return files
    .set("deno.json", files.get("deno.json")!.replace("/path/mod.js", paths))
    .set(
      "lib/platform/version.ts",
      constants({ VERSION, BUILD: digest([...files.values()].join("")) }),
    )
    .set("lib/english/word_list.ts", constants({ WORD_LIST }));
}

function write(path: string, text: string): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, text);
}

/** Writes `ctxhook.js` and the `chunks` that it loads, and returns the former's path. */
export async function bundle(dist: string = DIST, os: string = Deno.build.os): Promise<string> {
  const source = readSource(os);
  const scratch = Deno.makeTempDirSync();
  const entry = join(dist, "ctxhook.js");
  try {
    for (const [path, text] of [...source, ...splitSource((module) => source.get(module)!)]) {
      write(join(scratch, path), text);
    }
    await run(Deno.execPath(), [
      ...[
        "bundle",
        "--quiet",
        "--minify",
        "--platform=browser",
        "--config",
        join(scratch, "deno.json"),
      ],
      ...[`--external=${EXTERNAL}*`, "--outdir", join(scratch, "out")],
      ...Object.keys(CHUNKS).map((chunk) => join(scratch, `${chunk}.entry.ts`)),
    ]);
    remove(join(dist, "chunks"));
    for (const chunk of Object.keys(CHUNKS)) {
      const text = Deno.readTextFileSync(join(scratch, "out", `${chunk}.entry.js`)).replaceAll(
        `"${EXTERNAL}`,
        '"',
      );
      write(chunk === "ctxhook" ? entry : join(dist, "chunks", `${chunk}.js`), text);
    }
  } finally {
    remove(scratch);
  }
  return entry;
}

if (import.meta.main) await bundle();
