import { join } from "@std/path";
import type { Project } from "../../config/fields.ts";
import { loadExclusions } from "../../index/exclusions.ts";
import { packLines } from "../../index/table.ts";
import { VaultFiles } from "../../index/walk.ts";
import type { Context } from "../../journal/context.ts";
import { isQuotable, locateNote, readNote } from "../../notes/file.ts";
import { cutFrontmatter } from "../../notes/private_mark.ts";
import { attempt, stampOf, stat } from "../../platform/files.ts";
import { replacePrivate } from "../../platform/write.ts";
import { Policy } from "../../reader/reader.ts";
import { renewCorrections } from "../learning/examples.ts";
import { allForms, mendableWords, spellingKey } from "./forms.ts";
import { needles, runnablePattern } from "./pattern_parts.ts";
import {
  hasChanged,
  openTable,
  type Pattern,
  PATTERNS,
  type Source,
  SOURCES,
  spellingKeys,
  type Table,
  tableFile,
  TERM,
} from "./table.ts";
import { findVocabulary, type NoteText, type Vocabulary } from "./vocabulary.ts";

/** The notes that speak for a project. */
export interface OwnNotes {
  /** Those that its mapping or discovery gave it, and its handoff. */
  main: string[];
  /** The other notes of its folder, the shallowest first. */
  rest: string[];
}

/** Of the other notes in the projects' folders, no more than these are read. */
const MAX_OF_PROJECT = 40;
const MAX_IN_ALL = 600;

/** No more subfolders of one project than this are listed. */
const MAX_FOLDERS = 20;

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** Each project's own notes. One that lies in another project is that project's. */
export function findOwnNotes(
  { places, catalog, config, deadline }: Context,
  projects: Project[],
): Map<string, OwnNotes> {
  const vault = places.vault!;
  const taken = new Set(catalog.projects().flatMap(({ folder, path }) => [folder, path]));
  const exclusions = loadExclusions(vault, config.settings.recall.exclude);
  const most = Math.min(MAX_OF_PROJECT, Math.floor(MAX_IN_ALL / projects.length));
  const below = (folder: string): string[] => {
    let listed = 0;
    const skip = (inner: string): boolean =>
      taken.has(`${folder}/${inner}`) || exclusions.folder(`${folder}/${inner}`) ||
      ++listed > MAX_FOLDERS;
    const paths = new VaultFiles(join(vault, folder)).walk(deadline, skip, Infinity).notes
      .map(({ path }) => `${folder}/${path}`).filter((path) => !taken.has(path));
    // The order of a listing differs between systems, and the table should not.
    return paths.filter((path) => !exclusions.note(path)).sort()
      .sort((a, b) => a.split("/").length - b.split("/").length);
  };
  return new Map(projects.map((project) => {
    const { id, folder, note, context } = project;
    const handoff = project.handoff;
    const isOwn = (path: string): boolean =>
      path === note || path === handoff || folderOf(path) === folder || !taken.has(folderOf(path));
    const main = [...new Set([...context, note ?? "", handoff ?? ""])]
      .filter((path) => isQuotable(path) && isOwn(path));
    const rest = folder && most ? below(folder).filter((path) => !main.includes(path)) : [];
    return [id, { main, rest: rest.slice(0, most) }];
  }));
}

/** How much is read of one note, and of all of them. */
const MAIN_NOTES = { each: 16_000, all: 1 << 20, isMain: true };
const OTHER_NOTES = { each: 6000, all: 1 << 19, isMain: false };

/** Keywords matter more than vocabulary, so a hook with less time than this goes without it. */
const RESERVE_MS = 600;

const FENCED = /^```[^]*?^```/gm;

type Lines = Map<string, Iterable<unknown>>;

function addTo(lines: Lines, key: string, value: unknown): void {
  ((lines.get(key) ?? lines.set(key, new Set()).get(key)) as Set<unknown>).add(value);
}

function addKeywords(lines: Lines, projects: Project[], { plainUsers }: Vocabulary): void {
  for (const [key, form] of allForms(projects, plainUsers)) addTo(lines, key, form);
  for (const project of projects) {
    for (const word of mendableWords(project)) {
      for (const key of spellingKeys(word)) addTo(lines, key, word);
    }
    // A keyword that has no word in it, such as an emoji, is matched as it stands.
    const symbols = project.keywords.filter((keyword) => /[^\0-~]/.test(keyword))
      .filter((keyword) => !spellingKey(keyword))
      .map((keyword) => keyword.replace(/[!-~]/g, "\\$&"));
    for (const source of [...project.patterns.map(runnablePattern), ...symbols]) {
      addTo(lines, PATTERNS, [project.id, source, ...needles(source)] satisfies Pattern);
    }
  }
}

/** Reads the projects' notes, and adds their stamps. Gives none if time runs out first. */
function readNotes(
  lines: Lines,
  projects: Project[],
  policy: Policy,
  ctx: Context,
): Map<string, NoteText[]> {
  const vault = ctx.places.vault!;
  const own = findOwnNotes(ctx, projects);
  const [mainCount, otherCount] = (["main", "rest"] as const)
    .map((kind) => [...own.values()].reduce((count, notes) => count + notes[kind].length, 0));
  const source = (path: string): Source => [path, stampOf(stat(join(vault, path)))];
  const read = (path: string, limits: typeof MAIN_NOTES, count: number): NoteText[] => {
    const file = locateNote(vault, path);
    const bytes = Math.min(limits.each, Math.ceil(limits.all / count));
    // A private mark may stand anywhere in the frontmatter, however little of the note counts.
    const text = typeof file === "string" ? undefined : readNote(file, MAIN_NOTES.each);
    if (text === undefined || !policy.mayShowNote(path, text)) return [];
    const title = path.slice(path.lastIndexOf("/") + 1).replace(/^_.*|\.\w+$/, "");
    const body = policy.clean(cutFrontmatter(text).body.slice(0, bytes).replace(FENCED, ""), path);
    return [{ text: `# ${title}\n${body}`, isMain: limits.isMain }];
  };
  const texts = new Map<string, NoteText[]>();
  for (const { id, folder } of projects) {
    if (ctx.deadline() < RESERVE_MS) {
      // A stamp that fits no file makes the next check try again.
      lines.set(SOURCES, [["", "unfinished"]]);
      return new Map();
    }
    const { main, rest } = own.get(id)!;
    const mainSources = main.map(source);
    for (const one of mainSources) addTo(lines, SOURCES, one);
    // A folder's stamp tells when it gains a note.
    const folders = new Set([...folder ? [folder] : [], ...rest.map(folderOf)]);
    lines.set(SOURCES + id, [...mainSources, ...[...rest, ...folders].map(source)]);
    texts.set(id, [
      ...main.flatMap((path) => read(path, MAIN_NOTES, mainCount!)),
      ...rest.flatMap((path) => read(path, OTHER_NOTES, otherCount!)),
    ]);
  }
  return texts;
}

/** Builds the routing table, and stores it where it can. */
export function compileTable(ctx: Context): Table {
  // Every session uses the table, so it holds only what a session with no project may see.
  const audience = { vault: ctx.places.vault, outside: false, active: () => [], chosen: () => [] };
  const policy = new Policy(audience, ctx.catalog, () => {});
  const projects = ctx.catalog.projects().filter((project) => policy.mayLoad(project, "named"));
  const lines: Lines = new Map();
  const vocabulary = findVocabulary(readNotes(lines, projects, policy, ctx));
  for (const [term, uses] of vocabulary.terms) lines.set(TERM + term, uses);
  addKeywords(lines, projects, vocabulary);
  const { table, bytes } = packLines(ctx.catalog.stamp, lines);
  attempt(() => replacePrivate(tableFile(ctx.places.state), bytes));
  return table;
}

/** A hook checks no more notes than this: with more, rebuilding the table takes too long. */
const MAX_NOTES_IN_HOOK = 1200;

/** Builds the table again, and brings the stored corrections into line with this release. */
export function rebuildTable(ctx: Context): Table {
  renewCorrections(ctx.places.state);
  return compileTable(ctx);
}

/** The table with all its notes checked, for a caller that no prompt waits for. */
export function currentTable(ctx: Context): Table {
  const { places, catalog, deadline } = ctx;
  const table = openTable(places.state, catalog.stamp);
  const keys = [SOURCES, ...catalog.projects().map(({ id }) => SOURCES + id)];
  const most = deadline() < Infinity ? MAX_NOTES_IN_HOOK : Infinity;
  return table && !hasChanged(table, places.vault!, keys, most) ? table : rebuildTable(ctx);
}
