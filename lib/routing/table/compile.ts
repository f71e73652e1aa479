import { join } from "@std/path";
import type { Project } from "../../config/types.ts";
import type { Context } from "../../session/context.ts";
import { attempt, stampOf, stat } from "../../platform/files.ts";
import { replacePrivate } from "../../platform/replace_file.ts";
import { isPrivate, splitFrontmatter } from "../../vault/frontmatter.ts";
import { locateNote, readNote } from "../../vault/read_note.ts";
import { mendableWords, projectForms } from "./forms.ts";
import { packLines } from "./pack_lines.ts";
import type { Table } from "./sorted_lines.ts";
import { needles, runnablePattern } from "./pattern_parts.ts";
import { type Pattern, PATTERNS, SOURCES, spellingKeys, tableFile, TERM } from "./table.ts";
import { mergeTerms, noteOwners, termReader } from "./vocabulary.ts";

const NOTE_HEAD_BYTES = 16_000;

/** Of all notes together, no more than this is read. */
const MAX_BYTES = 2 << 20;

type Lines = Map<string, Iterable<unknown>>;

function addTo(lines: Lines, key: string, value: unknown): void {
  ((lines.get(key) ?? lines.set(key, new Set()).get(key)) as Set<unknown>).add(value);
}

function addKeywords(lines: Lines, project: Project): void {
  for (const [key, form] of projectForms(project)) addTo(lines, key, form);
  for (const word of mendableWords(project)) {
    for (const key of spellingKeys(word)) addTo(lines, key, word);
  }
  for (const source of project.patterns.map(runnablePattern)) {
    addTo(lines, PATTERNS, [project.id, source, ...needles(source)] satisfies Pattern);
  }
}

function addVocabulary(lines: Lines, projects: Project[], { places, deadline }: Context): void {
  const termsOf = termReader();
  const texts = new Map(projects.map(({ id }) => [id, ""]));
  const sources: [string, string][] = [];
  const byProject = new Map<string, Map<string, number>>();
  // Keywords matter more than vocabulary, so a hook that runs short of time goes without it.
  const late = (): boolean => deadline() < 400;
  const owners = noteOwners(projects);
  const headBytes = Math.min(NOTE_HEAD_BYTES, Math.ceil(MAX_BYTES / owners.size));
  for (const [path, ids] of owners) {
    if (late()) break;
    sources.push([path, stampOf(stat(join(places.vault!, path)))]);
    const file = locateNote(places.vault!, path);
    const note = splitFrontmatter(
      typeof file === "string" ? "" : readNote(file, headBytes) ?? "",
    );
    if (!isPrivate(note.fields)) {
      for (const id of ids) texts.set(id, `${texts.get(id)}\n${note.body}`);
    }
  }
  for (const [id, text] of texts) if (!late()) byProject.set(id, termsOf(text));
  // A stamp that fits no file makes the next refresh try again.
  lines.set(SOURCES, late() ? [["", "unfinished"]] : sources);
  if (late()) return;
  const automatic = new Set(projects.filter(({ auto }) => auto).map(({ id }) => id));
  for (const [term, [weight, ...ids]] of mergeTerms(byProject)) {
    if (ids.every((id) => automatic.has(id))) lines.set(TERM + term, [weight, ...ids]);
  }
}

/** Builds the routing table, and stores it where it can. */
export function compileTable(ctx: Context): Table {
  const projects = ctx.catalog.projects();
  const lines: Lines = new Map();
  for (const project of projects) if (project.auto) addKeywords(lines, project);
  addVocabulary(lines, projects, ctx);
  const { table, bytes } = packLines(ctx.catalog.stamp, lines);
  attempt(() => replacePrivate(tableFile(ctx), bytes));
  return table;
}
