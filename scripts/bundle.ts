import { join, toFileUrl } from "@std/path";
import { listFolder, remove } from "../lib/platform/files.ts";
import { VERSION } from "../lib/platform/version.ts";
import { WORD_LIST } from "../lib/routing/english/word_list.ts";
import { digest } from "../lib/text/hash.ts";
import { ROOT, run } from "./run.ts";

export const DIST: string = join(ROOT, "dist");

function sourceText(folder: string): string {
  return listFolder(folder).sort((a, b) => a.name < b.name ? -1 : 1).map(({ name, isDirectory }) =>
    isDirectory ? sourceText(join(folder, name)) : Deno.readTextFileSync(join(folder, name))
  ).join("");
}

/** Modules whose exports are worked out now, so that no run has to. */
function constants(): Record<string, Record<string, unknown>> {
  const BUILD = digest(
    sourceText(join(ROOT, "lib")) + Deno.readTextFileSync(join(ROOT, "deno.lock")),
  );
  return {
    "lib/platform/version.ts": { VERSION, BUILD },
    "lib/routing/english/word_list.ts": { WORD_LIST },
  };
}

function writeImportMap(scratch: string): string {
  const { imports } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));
  Object.entries(constants()).forEach(([module, values], index) => {
    const file = join(scratch, `${index}.js`);
    const lines = Object.entries(values).map(([name, value]) =>
      `export const ${name} = ${JSON.stringify(value)};`
    );
    Deno.writeTextFileSync(file, lines.join("\n"));
    imports[toFileUrl(join(ROOT, module)).href] = toFileUrl(file).href;
  });
  const map = join(scratch, "imports.json");
  Deno.writeTextFileSync(map, JSON.stringify({ imports }));
  return map;
}

/** Writes `ctxhook.js` and the `chunks` that it loads, and returns the former's path. */
export async function bundle(dist: string = DIST): Promise<string> {
  const scratch = Deno.makeTempDirSync();
  const chunks = join(dist, "chunks");
  try {
    remove(chunks);
    await run(Deno.execPath(), [
      ...["bundle", "--quiet", "--minify", "--code-splitting", "--platform=browser"],
      ...["--import-map", writeImportMap(scratch), "--outdir", chunks, "main.ts"],
    ]);
  } finally {
    remove(scratch);
  }
  const entry = join(dist, "ctxhook.js");
  Deno.writeTextFileSync(entry, 'import "./chunks/main.js";\n');
  return entry;
}

if (import.meta.main) await bundle();
