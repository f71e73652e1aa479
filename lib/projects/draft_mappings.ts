import { basename } from "@std/path";
import type { Project } from "../config/types.ts";
import { clip, oneLine } from "../text/phrases.ts";
import { isPrivate, splitFrontmatter, type SplitNote } from "../vault/frontmatter.ts";
import { locateNote, readNote } from "../vault/read_note.ts";
import type { ProjectFolder } from "./project_folders.ts";

/** A mapping as it is written in the config. Undefined keys are left out. */
export interface Draft {
  id: string;
  name: string;
  keywords: string[];
  context: string[];
  signals?: string;
  priority: number;
  loadChildren?: true;
  auto?: false;
}

interface Found extends ProjectFolder {
  /** The folder's name without its numbering. */
  base: string;
  name: string;
  words: string[];
  secret: boolean;
  /** The projects around it, outermost first. */
  parents: Found[];
  /** How many levels of projects lie below it. */
  height: number;
}

const EMPTY_TITLE =
  /^(?:_?context|overview|readme|index|notes|about|status|summary|project|untitled|background|goals?|current (?:state|status|focus))?$/i;
const STATUS =
  /^(?:active|paused|on hold|done|archived|wip|draft|old|new|personal|work|q?[\d\s/-]*)$/i;

function open(vault: string, path: string): SplitNote {
  const file = locateNote(vault, path);
  return splitFrontmatter(typeof file === "string" ? "" : readNote(file, 1 << 16) ?? "");
}

function tidy(text: string): string {
  return oneLine(text.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}&+#.,:'’/()—–-]/gu, " "));
}

function titleOf({ fields, body }: SplitNote): string {
  const raw = fields.get("title")?.[0] ?? body.trimStart().match(/^# +(.+)/)?.[1] ?? "";
  const title = tidy(raw.slice(0, 200))
    .replace(
      /^(?:project context|project|context) ?(?::| [—–-]) |[ :—–-]+(?:project )?context$/gi,
      "",
    );
  return EMPTY_TITLE.test(title) || /\{\{|<%/.test(raw) ? "" : title;
}

function examine(vault: string, project: ProjectFolder): Found {
  const note = open(vault, project.note);
  const secret = isPrivate(note.fields);
  const folderName = basename(project.folder || vault);
  const base = tidy(folderName).replace(/^\d{1,2}(?:\.\d+)?[ .)-]+(?=\p{L})/u, "") || folderName;
  const title = secret ? "" : titleOf(note);
  const aliases = secret ? [] : note.fields.get("aliases") ?? note.fields.get("alias") ?? [];
  // "Newsletter (Dev Notes)" and "Content / Social" hold two names; "Blog: plans for May", one.
  const names = title.split(/: | [—–-] /)[0]!.split(/ \/ |[()]/)
    .filter((part, index) => !index || !STATUS.test(part.trim()) && !/^\p{Ll}/u.test(part.trim()));
  const words = [base.replaceAll("-", " "), ...names, ...aliases]
    .map((word) => tidy(word).toLowerCase())
    .filter((word) => /\p{L}/u.test(word) && word.length > 1 && word.length < 60);
  const signals = project.signals && !isPrivate(open(vault, project.signals).fields)
    ? project.signals
    : undefined;
  const name = clip(title || base, 60);
  const unique = [...new Map(words.map((word) => [squeeze(word), word])).values()];
  return { ...project, signals, base, name, words: unique, secret, parents: [], height: 0 };
}

function squeeze(word: string): string {
  return word.toLowerCase().replace(/[\s_-]+/g, "");
}

function slug(text: string): string {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "project";
}

function tally(words: string[]): (word: string) => number {
  const counts = new Map<string, number>();
  for (const word of words.map(squeeze)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return (word) => counts.get(squeeze(word)) ?? 0;
}

function relate(found: Found[]): void {
  const byFolder = new Map(found.map((project) => [project.folder, project]));
  for (const project of found) {
    const parts = project.folder ? project.folder.split("/") : [];
    project.parents = parts.flatMap((_, n) => byFolder.get(parts.slice(0, n).join("/")) ?? []);
    project.parents.forEach((parent, index) => {
      parent.height = Math.max(parent.height, project.parents.length - index);
    });
  }
}

/**
 * A mapping for each of the vault's project folders that no `existing` mapping has, with ids and
 * keywords that clash neither with those nor with each other.
 */
export function draftMappings(
  vault: string,
  folders: ProjectFolder[],
  existing: Project[] = [],
): Draft[] {
  const found = folders.map((project) => examine(vault, project));
  relate(found);
  const mapped = new Set(existing.map(({ folder }) => folder?.normalize("NFC").toLowerCase()));
  const fresh = found.filter(({ folder }) => !mapped.has(folder.normalize("NFC").toLowerCase()));
  const taken = existing.flatMap(({ keywords }) => keywords);
  const claims = tally([...taken, ...fresh.flatMap(({ words }) => words)]);
  const named = tally([...taken, ...fresh.map(({ base }) => base)]);
  const ids = new Set(existing.map(({ id }) => id.toLowerCase()));
  // Leaves tie, so that a prompt about two of them loads both, and each outranks its parents.
  const top = found.reduce((most, { height }) => Math.max(most, height), 0) + 1;
  return fresh.map((project) => {
    const { folder, base, parents, height } = project;
    // Two clients may each have a "Website": those are told apart by the folder above.
    const twin = named(base) > 1;
    const above = twin ? tidy(folder.split("/").at(-2) ?? "") : "";
    const keywords = project.words.filter((word) =>
      claims(word) === 1 || squeeze(word) === squeeze(base) && !above
    );
    if (above) keywords.unshift(`${above} ${base}`.toLowerCase());
    let id = slug(`${above} ${base}`);
    for (let n = 2; ids.has(id); n++) id = `${slug(`${above} ${base}`)}-${n}`;
    ids.add(id);
    return {
      id,
      name: above && project.name === base ? `${above} ${base}` : project.name,
      keywords,
      context: [...parents.filter(({ secret }) => !secret), project].map(({ note }) => note),
      signals: [...parents, project].findLast(({ signals }) => signals)?.signals,
      priority: top - height,
      // At the root, this would walk the whole vault on a prompt.
      loadChildren: height && folder ? true : undefined,
      auto: project.secret ? false : undefined,
    };
  });
}
