import type { IndexedNote } from "../index/entry.ts";
import { HISTORY } from "../notes/kinds.ts";
import { linkKey } from "../notes/text.ts";
import { lastPart } from "../platform/paths.ts";
import { type Project, rootsOf } from "../projects/project.ts";
import type { Reader } from "../reader/reader.ts";
import type { View } from "../reader/view.ts";
import { parseQuery } from "./query.ts";
import { Search } from "./relevance.ts";

/** How close each note is to what the session is about, from 0 to 1. Most are absent. */
export type Focus = Map<IndexedNote, number>;

/** From this closeness on, a note bears on the projects. */
export const NEAR = 0.4;

/** A note that very many link to is near everything, which tells nothing. */
export function isHub({ graph, notes }: View, { id }: IndexedNote): boolean {
  return graph.backlinks[id]! > Math.max(20, notes.count / 20);
}

/** The projects' own notes, those linked with them, and those that name them. */
export function focusOn(view: View, projects: Project[]): Focus {
  const focus: Focus = new Map();
  const add = (note: IndexedNote, weight: number) =>
    focus.set(note, 1 - (1 - (focus.get(note) ?? 0)) * (1 - weight));
  for (const project of projects) {
    const own = view.notes.under(rootsOf(project)).map((id) => view.notes.entry(id));
    const name = parseQuery(project.label);
    const needed = name.terms.filter(({ weak }) => !weak).length;
    const named = new Search(view.notes, name).matches(0, needed);
    // A note with the project's name stands for it, as ClawVault's `projects/<slug>.md` does.
    const main = named.filter(({ relevance }) => relevance > 1).map(({ note }) => note);
    for (const note of own) add(note, 0.8);
    for (
      const note of view.graph.neighbours(
        [...own, ...main].filter((n) => n.kind === "project" || !isHub(view, n)),
      )
    ) {
      add(note, isHub(view, note) ? 0.2 : 0.7);
    }
    for (const { note, relevance } of named) add(note, Math.min(0.9, 0.5 * relevance));
  }
  return focus;
}

/** `previous` asks about the note as the summary of the last session. */
export type Allows = (note: IndexedNote, previous?: boolean) => boolean;

/**
 * A test for the notes that may be offered beside those in `skip`: no repeat, no history, and no
 * other project's handoff. A session with no project has no "other", so it may hear where the last
 * one stopped.
 */
export function unshown(
  reader: Reader,
  projects: Project[],
  skip: string[],
): (note: Pick<IndexedNote, "path" | "flags">, previous?: boolean) => boolean {
  const shown = new Set(skip.map(linkKey));
  const own = projects.map((project) => linkKey(project.handoff ?? ""));
  return ({ path, flags }, previous) => {
    const key = linkKey(path);
    if (flags & HISTORY || shown.has(key) || !reader.maySuggest(path)) return false;
    return !lastPart(key).startsWith("_last-session") || own.includes(key) ||
      !!previous && !projects.length;
  };
}
