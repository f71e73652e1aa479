import { join } from "@std/path";
import { openTable, storeTable, type Table } from "../../index/table.ts";
import type { Context } from "../../journal/context.ts";
import { isQuotable } from "../../notes/file.ts";
import { blankCode } from "../../notes/literals.ts";
import { cutFrontmatter } from "../../notes/text.ts";
import { stampOf, stat } from "../../platform/files.ts";
import { lastPart, parentPath } from "../../platform/paths.ts";
import type { Catalog } from "../../projects/catalog.ts";
import type { Project } from "../../projects/project.ts";
import { commonReader, type Reader } from "../../reader/reader.ts";
import { allForms, mendableWords, spellingKey } from "./forms.ts";
import { needles, runnablePattern } from "./pattern_parts.ts";
import {
  hasChanged,
  type Pattern,
  PATTERNS,
  type Source,
  SOURCES,
  spellingKeys,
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

/** Each project's own notes. One that lies in another project is that project's. */
function findOwnNotes(catalog: Catalog, projects: Project[]): Map<string, OwnNotes> {
  const taken = new Set(catalog.projects().flatMap(({ folder, path }) => [folder, path]));
  return new Map(projects.map(({ id, folder, note, context, handoff }) => {
    const isOwn = (path: string): boolean =>
      path === note || path === handoff || parentPath(path) === folder ||
      !taken.has(parentPath(path));
    const main = [...new Set([...context, note ?? "", handoff ?? ""])]
      .filter((path) => isQuotable(path) && isOwn(path));
    return [id, { main, rest: catalog.notesOf(id).filter((path) => !main.includes(path)) }];
  }));
}

/** How much is read of one note, and of all of them. */
const MAIN_NOTES = { each: 16_000, all: 1 << 20, isMain: true };
const OTHER_NOTES = { each: 6000, all: 1 << 19, isMain: false };

/** Keywords matter more than vocabulary, so a hook with less time than this goes without it. */
const RESERVE_MS = 600;

type Lines = Map<string, Iterable<unknown>>;

function addTo(lines: Lines, key: string, value: unknown): void {
  ((lines.get(key) ?? lines.set(key, new Set()).get(key)) as Set<unknown>).add(value);
}

function addKeywords(lines: Lines, projects: Project[], vocabulary: Vocabulary): void {
  for (const [key, form] of allForms(projects, vocabulary)) addTo(lines, key, form);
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
  reader: Reader,
  ctx: Context,
): Map<string, NoteText[]> {
  const vault = ctx.places.vault!;
  const own = findOwnNotes(ctx.catalog, projects);
  const [mainCount, otherCount] = (["main", "rest"] as const)
    .map((kind) => [...own.values()].reduce((count, notes) => count + notes[kind].length, 0));
  const source = (path: string): Source => [path, stampOf(stat(join(vault, path)))];
  const read = (path: string, limits: typeof MAIN_NOTES, count: number): NoteText[] => {
    const bytes = Math.min(limits.each, Math.ceil(limits.all / count));
    const text = reader.read(path, false, MAIN_NOTES.each)?.text;
    if (text === undefined) return [];
    const title = lastPart(path).replace(/^_.*|\.\w+$/, "");
    const body = blankCode(cutFrontmatter(text).body.slice(0, bytes));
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
    const folders = new Set([...folder ? [folder] : [], ...rest.map(parentPath)]);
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
  const { places, catalog } = ctx;
  // Every session uses the table, so it has the words of only those notes that any may see. It has
  // all the projects' names, since a private mark is read when one of them is found in a prompt.
  const projects = catalog.projects().filter(({ auto }) => auto);
  const lines: Lines = new Map();
  const vocabulary = findVocabulary(readNotes(lines, projects, commonReader(places, catalog), ctx));
  for (const [term, uses] of vocabulary.terms) lines.set(TERM + term, uses);
  addKeywords(lines, projects, vocabulary);
  return storeTable(
    tableFile(places.state),
    catalog.head.stamp,
    [...lines].map(([key, values]) => [key, [...values]]),
  );
}

/** A hook checks no more notes than this: with more, rebuilding the table takes too long. */
const MAX_NOTES_IN_HOOK = 1200;

/** The table with all its notes checked, for a caller that no prompt waits for. */
export function currentTable(ctx: Context): Table {
  const { places, catalog, deadline } = ctx;
  const table = openTable(tableFile(places.state), catalog.head.stamp);
  const keys = [SOURCES, ...catalog.projects().map(({ id }) => SOURCES + id)];
  const most = deadline() < Infinity ? MAX_NOTES_IN_HOOK : Infinity;
  return table && !hasChanged(table, places.vault!, keys, most) ? table : compileTable(ctx);
}
