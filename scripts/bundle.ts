import { basename, join, toFileUrl } from "@std/path";
import { listFolder, remove } from "../lib/platform/files.ts";
import { VERSION } from "../lib/platform/version.ts";
import { WORD_LIST } from "../lib/text/english/word_list.ts";
import { shortHash } from "../lib/text/hash.ts";
import { ROOT, run } from "./run.ts";

export const DIST: string = join(ROOT, "dist");

type Imports = Record<string, string>;

const IMPORTS: Imports = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json"))).imports;
const ON_DEMAND = Object.keys(IMPORTS).filter((key) => key.startsWith("./"));

/** The files that `ctxhook.js` loads on demand. */
export function bundleNames(): string[] {
  return ON_DEMAND.map((key) => basename(key));
}

function readAll(folder: string): string {
  return listFolder(folder).sort((a, b) => a.name < b.name ? -1 : 1).map(({ name, isDirectory }) =>
    isDirectory ? readAll(join(folder, name)) : Deno.readTextFileSync(join(folder, name))
  ).join("");
}

/** Writes the two modules whose values are worked out once, here, and maps them in. */
function buildConstants(scratch: string): Imports {
  const source = readAll(join(ROOT, "lib")) + Deno.readTextFileSync(join(ROOT, "deno.lock"));
  const modules = {
    "lib/platform/version.ts": { VERSION, BUILD: shortHash(source) },
    "lib/text/english/word_list.ts": { WORD_LIST },
  };
  return Object.fromEntries(
    Object.entries(modules).map(([module, values]) => {
      const file = join(scratch, basename(module));
      const lines = Object.entries(values)
        .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
      Deno.writeTextFileSync(file, lines.join(""));
      return [toFileUrl(join(ROOT, module)).href, toFileUrl(file).href];
    }),
  );
}

/**
 * Writes `ctxhook.js` and the bundles that it loads on demand, and returns the former's path.
 * Those bundles are the `./lib/…js` entries of the import map in `deno.json`.
 */
export async function bundle(dist: string = DIST): Promise<string> {
  const packages = Object.entries(IMPORTS).filter(([key]) => !ON_DEMAND.includes(key));
  const scratch = Deno.makeTempDirSync();
  try {
    const map = join(scratch, "imports.json");
    const mapped = { ...Object.fromEntries(packages), ...buildConstants(scratch) };
    Deno.writeTextFileSync(map, JSON.stringify({ imports: mapped }));
    const flags = ["--quiet", "--minify", "--platform=browser", `--import-map=${map}`];
    const entries = [["ctxhook.js", "main.ts"], ...ON_DEMAND.map((key) => [key, IMPORTS[key]])];
    for (const { name } of listFolder(dist)) if (name.endsWith(".js")) remove(join(dist, name));
    Deno.mkdirSync(dist, { recursive: true });
    for (const [name, source] of entries) {
      const output = `--output=${join(dist, basename(name!))}`;
      await run(Deno.execPath(), [
        "bundle",
        ...flags,
        output,
        source!,
      ]);
    }
  } finally {
    remove(scratch);
  }
  return join(dist, "ctxhook.js");
}

if (import.meta.main) await bundle();
