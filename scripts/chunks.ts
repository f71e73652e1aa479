import { dirname, join } from "@std/path";
import { withSlashes } from "../lib/platform/paths.ts";
import { CHUNKS } from "./chunk_list.ts";

const IMPORT = /^import (?:\{([^}]*)\}|(\* as \w+)) from "([^"]+)";$/gm;
const DYNAMIC_IMPORT = /\bimport\("([^"]+)"\)/g;

/** What one module's text becomes before it is split, by its path from the checkout. */
export type Sources = (module: string) => string;

function resolveModule(from: string, specifier: string): string {
  return specifier[0] === "." ? withSlashes(join(dirname(from), specifier)) : specifier;
}

function isPackage(module: string): boolean {
  return !module.endsWith(".ts");
}

/** The names that an import takes at run time, each with the name that it gets. */
function valueNames(list: string): string[][] {
  return list.split(",").map((name) => name.trim()).filter((name) =>
    name && !name.startsWith("type ")
  )
    .map((name) => name.split(" as "));
}

/** A package is shared out name by name, so that a chunk carries only the functions that it needs. */
function unit(module: string, name: string): string {
  return isPackage(module) ? `${module} ${name}` : module;
}

/** The chunk of each unit. */
function assign(read: Sources): Map<string, string> {
  const owners = new Map<string, string>();
  const lazy: string[] = [];
  const claim = (module: string, chunk: string): void => {
    if (owners.has(module)) return;
    owners.set(module, chunk);
    if (isPackage(module)) return;
    const text = read(module);
    for (const [, list, all, specifier] of text.matchAll(IMPORT)) {
      for (const [name] of valueNames(list ?? all!)) {
        claim(unit(resolveModule(module, specifier!), name!), chunk);
      }
    }
    for (const [, specifier] of text.matchAll(DYNAMIC_IMPORT)) {
      lazy.push(resolveModule(module, specifier!));
    }
  };
  for (const [chunk, roots] of Object.entries(CHUNKS)) {
    for (const root of roots) claim(withSlashes(join("lib", `${root}.ts`)), chunk);
  }
  for (const module of lazy) claim(module, Object.keys(CHUNKS).at(-1)!);
  return owners;
}

/** The path by which one chunk's file imports another's. */
function chunkPath(from: string, to: string): string {
  return to === "ctxhook"
    ? "../ctxhook.js"
    : from === "ctxhook"
    ? `./chunks/${to}.js`
    : `./${to}.js`;
}

/** Marks the imports that the bundler must leave as they are. */
export const EXTERNAL = "chunk:";

/**
 * Rewrites the source so that imports between chunks name the other chunk's file, and adds an
 * entry module for each chunk that exports what the others take from it. Returns the new files.
 */
export function splitSource(read: Sources): Map<string, string> {
  const owners = assign(read);
  const files = new Map(
    Object.keys(CHUNKS).map((
      chunk,
    ) => [`${chunk}.entry.ts`, ""]),
  );
  const aliases = new Map<string, string>();
  const aliasOf = (module: string, name: string): string => {
    const key = `${module} ${name}`;
    if (aliases.has(key)) return aliases.get(key)!;
    const alias = `_${aliases.size.toString(36)}`;
    const entry = `${owners.get(unit(module, name))}.entry.ts`;
    const exported = name === "*" ? `* as ${alias}` : `{ ${name} as ${alias} }`;
    files.set(
      entry,
      `${files.get(entry)}export ${exported} from "${isPackage(module) ? "" : "./"}${module}";\n`,
    );
    aliases.set(key, alias);
    return alias;
  };
  for (const [module, chunk] of owners) {
    if (isPackage(module)) continue;
    const fileOf = (owner: string): string => `"${EXTERNAL}${chunkPath(chunk, owner)}"`;
    const text = read(module).replace(
      IMPORT,
      (_, list, all, specifier) =>
        valueNames(list ?? all).map(([name, local = name]) => {
          const target = resolveModule(module, specifier);
          const owner = owners.get(unit(target, name!))!;
          if (owner !== chunk) {
            return `import { ${aliasOf(target, name!)} as ${local} } from ${fileOf(owner)};`;
          }
          return `import ${all ?? `{ ${name} as ${local} }`} from "${specifier}";`;
        }).join("\n"),
    ).replace(DYNAMIC_IMPORT, (_, specifier) => {
      const target = resolveModule(module, specifier);
      return `import(${fileOf(owners.get(target)!)}).then((chunk) => chunk.${
        aliasOf(target, "*")
      })`;
    });
    files.set(module, text);
  }
  // The first has to run before any package does, and the last starts the program.
  return files.set(
    "ctxhook.entry.ts",
    `import "./lib/platform/no_node.ts";\n${files.get("ctxhook.entry.ts")}import "./main.ts";\n`,
  );
}
