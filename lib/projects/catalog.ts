// The config and the projects in the form that a prompt reads. Parsing the one and finding the
// others cost more than a whole hook may, so both are stored, and decoded only as far as asked.

import { join } from "@std/path";
import type { Config } from "../config/fields.ts";
import { Index, type Look, type Rows } from "../index/open_index.ts";
import { openTable, storeTable, type Table } from "../index/table.ts";
import type { Problem } from "../platform/failure.ts";
import { attempt, isSettled, stampOf, stat } from "../platform/files.ts";
import { CONFIG_NAMES, type Places } from "../platform/places.ts";
import { loadBundle } from "../platform/sandbox.ts";
import { BUILD } from "../platform/version.ts";
import { shortHash } from "../text/hash.ts";
import { projectsNamed } from "./find.ts";
import type { Extent, Project } from "./project.ts";

export type ProjectScope =
  & Extent
  & Pick<Project, "id" | "auto" | "present" | "finished" | "lostMark">;

/** A handoff whose project is nowhere to be found. */
export interface LeftBehind {
  handoff: string;
  private: boolean;
}

/** What every call needs. The projects and their notes have lines of their own. */
export interface CatalogHead {
  config: Config;
  /** Changes whenever any project does, so that the routing table can key on it. */
  stamp: string;
  /** What of the index it was made from, or "" if that cannot be relied on. */
  source: string;
  /** The index had a row for every path that it was made from. */
  indexed: boolean;
  size: number;
  linked: string[];
  leftBehind: LeftBehind[];
}

/** The vault's projects, whoever may see them. What is shown comes from the Reader. */
export class Catalog {
  readonly head: CatalogHead;
  #projects = new Map<string, Project | undefined>();
  #scopes?: ProjectScope[];

  constructor(private table: Table) {
    this.head = table.find("head")!;
  }

  /** How many projects are not finished. */
  get size(): number {
    return this.head.size;
  }

  project(id: string): Project | undefined {
    if (!this.#projects.has(id)) {
      this.#projects.set(id, this.table.find(`project ${id}`) ?? undefined);
    }
    return this.#projects.get(id);
  }

  /** The projects with these ids, less any that the vault no longer has. */
  withIds(ids: string[]): Project[] {
    return ids.flatMap((id) => this.project(id) ?? []);
  }

  /** Finished ones too. `prompt` avoids this call, because its cost grows with the vault. */
  all(): Project[] {
    return this.withIds(this.scopes().map(({ id }) => id));
  }

  projects(): Project[] {
    return this.all().filter(({ finished }) => !finished);
  }

  /** Only those that are linked to a folder, a repository, a branch or a chat. */
  linked(): Project[] {
    return this.withIds(this.head.linked);
  }

  scopes(): ProjectScope[] {
    return this.#scopes ??= this.table.find<ProjectScope[]>("scopes")!;
  }

  /** Some of the other notes in the project's folder, the shallowest first. */
  notesOf(id: string): string[] {
    return this.table.find(`notes ${id}`) ?? [];
  }

  close(): void {
    this.table.file.close();
  }
}

export function catalogFile(state: string): string {
  return join(state, "catalog.cache");
}

/** The config file as it is now. */
export interface ConfigVersion {
  file: string | undefined;
  stamp: string;
  /** A file that was saved this instant may be saved again under the same stamp. */
  settled: boolean;
}

function configVersion(vault: string | undefined): ConfigVersion {
  for (const file of vault ? CONFIG_NAMES.map((name) => join(vault, name)) : []) {
    const info = stat(file);
    if (info) return { file, stamp: `${file}:${stampOf(info)}`, settled: isSettled(info) };
  }
  return { file: undefined, stamp: "", settled: true };
}

/** What a catalog takes from the index: its shape, and the text of the projects' main notes. */
export function sourceOf({ notes, listing, partial, unindexed }: Rows, scopes: Extent[]): string {
  if (!listing || partial) return "";
  const mainNotes = new Set(scopes.map(({ note }) => note));
  const stamps = listing.notes.filter(({ path }) => mainNotes.has(path)).map(({ stamp }) => stamp);
  const others = [stamps.sort(), unindexed, listing.evicted, listing.links].join();
  return stamps.includes("") ? "" : `${notes.shape()} ${shortHash(others)}`;
}

export interface LoadedCatalog {
  config: Config;
  catalog: Catalog;
  /** Missing where there is no vault, or its config cannot be read and may hide exclusions. */
  index?: Index;
}

export function indexOf(places: Places, config: Config, look?: Look): Index | undefined {
  const { vault, state } = places;
  const { recall: settings, discover } = config.settings;
  return vault && !config.broken
    ? new Index({ vault, state, settings, discover }, look)
    : undefined;
}

/** Says whether the vault is to be walked, given the catalog as it was stored. */
export type WhenToLook = (stored: Catalog | undefined) => Look | undefined;

/**
 * The vault's config, or the defaults where there is none, with its projects and its index. An edit
 * of the config applies at once. A change in the notes applies only after a look.
 */
export async function loadCatalog(
  places: Places,
  whenToLook?: WhenToLook,
): Promise<LoadedCatalog> {
  const version = configVersion(places.vault);
  const table = openTable(catalogFile(places.state), BUILD);
  let stored = table && attempt(() => new Catalog(table));
  const look = whenToLook?.(stored);
  // A caller that walks the vault has time to check the whole file.
  if (look && !attempt(() => table?.verify())) stored = undefined;
  let index: Index | undefined;
  if (stored?.head.config.stamp === version.stamp) {
    const { config, source } = stored.head;
    index = indexOf(places, config, look);
    // A vault that cannot be walked keeps its projects. Whoever searches it will hear why.
    const holds = !look || !index ||
      await index.use((rows) => !!source && source === sourceOf(rows, stored!.scopes()))
        .catch(() => true);
    if (holds) return { config, catalog: stored, index };
  }
  table?.file.close();
  const { buildCatalog } = await loadBundle<typeof import("./build_catalog.js")>(
    import.meta.resolve("./build_catalog.js"),
  );
  return buildCatalog(
    places,
    version,
    look ?? (stored?.head.indexed ? undefined : firstLook()),
    index,
  );
}

/** A prompt looks at the vault only if the index cannot tell what notes there are. */
function firstLook(): Look {
  const end = Date.now() + 1500;
  return { deadline: () => end - Date.now(), readMs: 150 };
}

/** Whether these projects are known and lie where they did, so that no look is needed for them. */
export function areInPlace({ vault }: Places, projects: (Project | undefined)[]): boolean {
  return projects.every((project) =>
    project && [project.path, project.note].every((path) => !path || stat(`${vault}/${path}`))
  );
}

/** The project whose id, name or path is exactly this. */
export function knownExactly(catalog: Catalog, name: string): Project | undefined {
  return catalog.project(name) ?? projectsNamed(catalog.all(), name, false)[0];
}

/** A private one is named only to the user in their own terminal. */
export function leftBehindProblem(
  { handoff, private: isPrivate }: LeftBehind,
  isUser: boolean,
): Problem {
  const code = "handoff-left-behind";
  return isPrivate && !isUser
    ? {
      code,
      message: "Cannot find the note of a private handoff.",
      fix: "`ctxhook doctor` in a terminal names it.",
    }
    : {
      code,
      message: `Cannot find the note of the handoff ${handoff}.`,
      fix: `If its project has moved, run \`ctxhook ctx PROJECT --attach "${handoff}"\`.`,
    };
}

/** For a vault whose projects have not been stored. */
export function emptyCatalog(): Catalog {
  return new Catalog(storeTable(undefined, "", [["head", { leftBehind: [] }], ["scopes", []]]));
}

/** What "ignore" must list to drop this project alone. */
export function ignoredAs(catalog: Catalog, { id, path }: Project): string {
  return path && catalog.projects().every((each) => each.id === id || each.path !== path)
    ? path
    : id;
}
