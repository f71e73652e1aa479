import { basename, dirname } from "@std/path";
import { attempt, isSettled } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { locateNote, readNote } from "../vault/read_note.ts";
import { type CacheHeader, isLinked } from "./load_catalog.ts";
import { brokenConfig, parseConfig, type ParsedConfig } from "../config/parse_config.ts";

const MAX_BYTES = 2 << 20;

function readConfig(file: string): ParsedConfig {
  const found = locateNote(dirname(file), basename(file));
  if (typeof found === "string") {
    return brokenConfig(`${file}: it is ${found}. Put the config itself in the vault.`);
  }
  if (found.size > MAX_BYTES) {
    return brokenConfig(`${file}: it is over the limit of 2 MB. Shorten it.`);
  }
  const text = readNote(found);
  if (text === undefined) return brokenConfig(`${file}: it cannot be read. Check its permissions.`);
  if (text.includes("\0")) {
    return brokenConfig(`${file}:1: it is not UTF-8 text. Save it as UTF-8.`);
  }
  return parseConfig(text, file);
}

/** Parses the config into the cache's form, and stores that where it can. */
export function cacheConfig(
  cacheFile: string,
  stamp: string,
  file: string | undefined,
  info: Deno.FileInfo | undefined,
): string {
  const settled = !info || isSettled(info);
  const { projects, ...rest } = file ? readConfig(file) : parseConfig("", "");
  const lines = `\n${projects.map((project) => `${JSON.stringify(project)}\n`).join("")}`;
  const header: CacheHeader = {
    ...rest,
    // A file saved this instant may be saved again under the same stamp.
    stamp: settled ? stamp : `${stamp}:${Math.random()}`,
    size: projects.length,
    manualFolders: projects.filter(({ auto, folder }) => !auto && folder).map(({ folder }) =>
      `${folder}/`
    ),
    linked: projects.filter(isLinked).map(({ id }) => id),
    length: lines.length,
  };
  const text = JSON.stringify(header) + lines;
  // Mending a file's permissions leaves its stamp as it is, so a failure is not remembered.
  if (settled && !rest.broken) attempt(() => replacePrivate(cacheFile, text));
  return text;
}
