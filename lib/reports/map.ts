// An outline of the vault, from which an agent can tell what the projects are.

import type { IndexedNote } from "../index/entry.ts";
import { DAILY } from "../notes/kinds.ts";
import { HISTORY_FOLDER, namesItsFolder, noteName } from "../notes/names.ts";
import { lastPart, parentPath } from "../platform/paths.ts";
import { type Folder, foldersOf } from "../projects/discovery/folders.ts";
import type { View } from "../reader/view.ts";
import { sum } from "../text/collections.ts";
import { localDay } from "../text/dates.ts";
import { clip, count, oneLine } from "../text/format.ts";
import { redact } from "../text/secrets.ts";

export const MAP_CHARS = 8000;

/** The share of the room that folders may take, at the top two levels and further down. */
const FOLDER_SHARE = { top: 0.9, deep: 0.55 };

/** A folder with this many notes is too flat for its newest ones to tell what is in it. */
const FLAT_NOTES = 25;

interface Branch {
  path: string;
  depth: number;
  /** Its line, less the notes' names. */
  heading: string;
  size: number;
  notes: IndexedNote[];
  branches: Branch[];
  /** The names of the notes that are shown. Missing while the folder itself is not. */
  names?: string[];
}

const shownName = (text: string): string => redact(oneLine(text));
const indent = ({ depth }: Branch): string => " ".repeat(depth);
const isDated = ({ flags }: IndexedNote): boolean => (flags & DAILY) > 0;

/** The folder's main note and its projects, then its most linked and its newest notes in turn. */
function telling(view: View, notes: IndexedNote[], marks: Map<string, string>): IndexedNote[] {
  const { backlinks } = view.graph;
  const newest = notes.toSorted((a, b) => view.timeOf(b.id) - view.timeOf(a.id) || b.size - a.size);
  const linked = newest.filter(({ id }) => backlinks[id])
    .sort((a, b) => backlinks[b.id]! - backlinks[a.id]!);
  const step = notes.length < FLAT_NOTES ? 1 : 3;
  const mixed = newest.flatMap((note, at) => [...linked.slice(at * step, (at + 1) * step), note]);
  const first = notes.filter(({ path }) => marks.has(path) || namesItsFolder(path));
  return [...new Set([...first, ...mixed])].sort((a, b) => +isDated(a) - +isDated(b));
}

/** The folders below `root` that the session may see. Counts leave out what it may not. */
function treeOf(view: View, root: string, marks: Map<string, string>): Branch | undefined {
  const { reader } = view;
  const all = view.notes.under([root]).map((id) => view.notes.entry(id))
    .filter(({ path }) => !path.split("/").includes(HISTORY_FOLDER) && reader.isInReach(path));
  const byFolder = Map.groupBy(all, ({ path }) => parentPath(path));
  const grow = ({ path, folders }: Folder, depth: number): (Branch & { latest: number })[] => {
    if (reader.isClosed(path)) return [];
    const notes = byFolder.get(path) ?? [];
    const branches = folders.flatMap((folder) => grow(folder, depth + 1))
      .sort((a, b) => a.path < b.path ? -1 : 1);
    const size = notes.length + sum(branches.map(({ size }) => size));
    const latest = notes.reduce(
      (time, { id }) => Math.max(time, view.notes.isTimeKnown(id) ? view.timeOf(id) : 0),
      branches.reduce((time, { latest }) => Math.max(time, latest), 0),
    );
    const name = shownName(depth ? lastPart(path) : path || ".");
    const heading = `${name}/ (${size}${latest ? `, ${localDay(latest)}` : ""})${
      marks.get(path) ?? ""
    }`;
    return size ? [{ path, depth, heading, size, latest, notes, branches }] : [];
  };
  const top = foldersOf(all.map(({ path }) => path)).get(root);
  return top && grow(top, 0)[0];
}

/** Shows folders a level at a time, so that none is left out for a deeper one. */
function chooseFolders(tree: Branch, room: number): Branch[] {
  const shown: Branch[] = [];
  let used = 0;
  for (let level = [tree]; level.length; level = level.flatMap(({ branches }) => branches)) {
    for (const branch of level.toSorted((a, b) => b.size - a.size)) {
      used += branch.depth + branch.heading.length + (branch.branches.length ? 14 : 1);
      if (used > room * FOLDER_SHARE[branch.depth > 2 ? "deep" : "top"]) return shown;
      branch.names = [];
      shown.push(branch);
    }
  }
  return shown;
}

function linesOf(branch: Branch): string[] {
  const { heading, names, notes, branches } = branch;
  if (!names) return [];
  const rest = notes.length - names.length;
  const listed = names.length ? `: ${[...names, ...rest ? [`+${rest}`] : []].join("; ")}` : "";
  const unshown = branches.filter((each) => !each.names).length;
  return [
    `${indent(branch)}${heading}${listed}${unshown ? ` +${count(unshown, "folder")}` : ""}`,
    ...branches.flatMap(linesOf),
  ];
}

/** Spends the room on notes' names. A large folder near the top gets more, and a diary few. */
function chooseNotes(
  view: View,
  shown: Branch[],
  marks: Map<string, string>,
  whole: number,
  page: number,
): void {
  let room = whole;
  const turns = shown.flatMap((branch) => {
    const weight = Math.sqrt(branch.notes.length + 10) / Math.max(1, branch.depth);
    return telling(view, branch.notes, marks).slice(0, page * whole / 8).map((note, at) => (
      { branch, note, turn: (at + 0.5) / weight * (isDated(note) ? 30 : 1) }
    ));
  });
  for (const { branch, note } of turns.sort((a, b) => a.turn - b.turn)) {
    const opened = view.open(note);
    if (!opened) continue;
    const [name, links] = [noteName(note.path), view.graph.backlinks[note.id]!];
    // A name such as 202701081200 says nothing.
    const title = /\p{L}/u.test(name) || isDated(note) ? "" : ` "${clip(opened.card.title, 50)}"`;
    const text = shownName(name + title) +
      (links > 2 ? ` <${links}` : "") + (marks.get(note.path) ?? "");
    room -= text.length + (branch.names!.length ? 2 : 10);
    if (room < 0 && !--page) return;
    if (room < 0) {
      for (const each of shown) each.names = [];
      room = whole - text.length - 10;
    }
    branch.names!.push(text);
  }
}

/** The outline of a folder in at most `room` characters, or nothing if it has no note to show. */
export function outlineVault(view: View, root: string, room: number, page = 1): string | undefined {
  const projects = view.reader.projects("chosen");
  const marks = new Map(projects.map(({ id, path }) => [path!, ` [=${shownName(id)}]`]));
  const tree = treeOf(view, root, marks);
  if (!tree) return undefined;
  const legend = [
    `${
      count(projects.length, "project")
    } now, marked [=ID]. \`ctxhook ctx --json\` lists them all.`,
    "Each line is FOLDER/ (notes, latest change): notes without .md. <N counts the links to a " +
    "note, and +N is left out: `ctxhook map FOLDER` shows more, and `--page 2` the next ones. Archives and templates are not shown.",
  ];
  room -= legend.join("\n").length + 3;
  const shown = chooseFolders(tree, room);
  chooseNotes(view, shown, marks, room - linesOf(tree).join("\n").length, page);
  return `${[...legend, "", ...linesOf(tree)].join("\n")}\n`;
}
