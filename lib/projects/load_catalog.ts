import { join } from "@std/path";
import { readPrivate, stampOf, stat } from "../platform/files.ts";
import { parseObject } from "../platform/stdin.ts";
import { BUILD } from "../platform/version.ts";
import { CONFIG_NAMES, type Places } from "../vault/places.ts";
import type { Config, Project } from "../config/types.ts";
import type { Catalog } from "./catalog.ts";

/** The first line of the cache. Each further line is one project. */
export type CacheHeader =
  & Pick<Config & Catalog, "stamp" | "settings" | "broken" | "problems" | "size" | "manualFolders">
  & {
    linked: string[];
    length: number;
  };

/**
 * The vault's config, or the defaults where there is none. Parsing and checking cost more than a
 * whole hook may, so the result is cached, and projects are decoded only when asked for.
 */
export async function loadCatalog(
  { vault, state }: Pick<Places, "vault" | "state">,
): Promise<{ config: Config; catalog: Catalog }> {
  let file: string | undefined;
  let info: Deno.FileInfo | undefined;
  for (const name of vault ? CONFIG_NAMES : []) {
    if (!info && (info = stat(join(vault!, name)))) file = join(vault!, name);
  }
  const cacheFile = join(state, "config.cache");
  const stamp = `${BUILD}:${stampOf(info)}`;
  const cached = decode(readPrivate(cacheFile), file);
  if (cached?.stamp === stamp) return { config: cached, catalog: cached };
  const { cacheConfig } = await import("./build_catalog.js");
  const built = decode(cacheConfig(cacheFile, stamp, file, info), file)!;
  return { config: built, catalog: built };
}

function decode(text: string, file: string | undefined): (Config & Catalog) | undefined {
  const start = text.indexOf("\n");
  const header = parseObject(text.slice(0, start)) as CacheHeader | undefined;
  if (header?.length !== text.length - start) return undefined;
  const project = (id: string): Project | undefined => {
    const at = text.indexOf(`\n{"id":${JSON.stringify(id)},`, start) + 1;
    return at ? JSON.parse(text.slice(at, text.indexOf("\n", at))) : undefined;
  };
  const projects = (): Project[] => text.split("\n").slice(1, -1).map((line) => JSON.parse(line));
  const linked = (): Project[] =>
    header.linked.length < 20
      ? header.linked.map((id) => project(id)!)
      : projects().filter(isLinked);
  return { ...header, file, project, projects, linked };
}

export function isLinked({ dirs, branches, channels }: Project): boolean {
  return dirs.length + branches.length + channels.length > 0;
}
