import { BULLET } from "./blocks.ts";
import { type Entry, identity, isOpen, type Note, wordsOf } from "./note.ts";

/** An item's nested lines, cut where each of its own children begins. */
function children(details: string[]): string[] {
  const indent = details.find((line) => BULLET.test(line))?.search(/\S/);
  const parts: string[][] = [[]];
  let inCode = false;
  for (const line of details) {
    if (/^\s*(?:```|~~~)/.test(line)) inCode = !inCode;
    if (!inCode && BULLET.test(line) && line.search(/\S/) === indent) parts.push([]);
    parts.at(-1)!.push(line);
  }
  return parts.filter(({ length }) => length).map((lines) => lines.join("\n"));
}

/** Each child once, in its latest form. */
function joinDetails(versions: string[][]): string[] {
  if (versions.length < 2) return versions[0] ?? [];
  const name = (child: string): string => wordsOf(child.replace(/^\s*\S+ \[.\]/, ""));
  const latest = new Map(versions.flatMap(children).map((child) => [name(child), child]));
  return [...latest.values()].join("\n").split("\n");
}

/** Entries in the order of their arrival, each once. */
export class EntrySet {
  #entries = new Map<string, Entry & { versions: string[][] }>();
  /** The identities that have these words, under whichever subheading. */
  #byWords = new Map<string, Set<string>>();

  constructor(entries: Entry[] = []) {
    for (const entry of entries) this.add(entry);
  }

  /** The entry under the same subheading, or else the only one with these words. */
  #find(entry: Entry): string | undefined {
    const exact = identity(entry);
    if (this.#entries.has(exact)) return exact;
    const alike = this.#byWords.get(wordsOf(entry.text));
    const [only] = alike?.size === 1 ? alike : [];
    // What was done is often grouped in another way than what was to do.
    const anyGroup = !entry.group || entry.kind === "done";
    return only && (anyGroup || !this.#entries.get(only)!.group) ? only : undefined;
  }

  get(entry: Entry): Entry | undefined {
    return this.#entries.get(this.#find(entry) ?? "");
  }

  /** One that is here already keeps its wording and its first date, and may change section or gain a subheading. */
  add(entry: Entry): void {
    let key = entry.kind !== "done" && this.#find(entry) || identity(entry);
    const old = this.#entries.get(key);
    const group = old?.group || entry.group;
    if (old && group !== old.group) {
      this.close(old);
      key = identity(entry);
    }
    const versions = old?.versions ?? [];
    if (entry.details.length) versions.push(entry.details);
    const since = old && old.since < entry.since ? old.since : entry.since;
    const mark = entry.mark || (old?.mark ?? "");
    this.#entries.set(key, { ...old ?? entry, kind: entry.kind, group, mark, since, versions });
    const words = wordsOf(entry.text);
    this.#byWords.set(words, (this.#byWords.get(words) ?? new Set<string>()).add(key));
  }

  close(entry: Entry): void {
    const key = this.#find(entry);
    if (key === undefined) return;
    this.#entries.delete(key);
    this.#byWords.get(wordsOf(entry.text))!.delete(key);
  }

  list(): Entry[] {
    return [...this.#entries.values()].map(({ versions, ...entry }) => (
      { ...entry, details: joinDetails(versions) }
    ));
  }
}

export function doneItems({ entries }: Note): Entry[] {
  return entries.filter(({ kind, prose }) => kind === "done" && !prose);
}

/** A note's open items, with those of its conflict copies. What any of them closed is closed. */
export function openItems(note: Note, copies: Note[] = []): EntrySet {
  const open = new EntrySet([...copies, note].flatMap(({ entries }) => entries.filter(isOpen)));
  for (const version of [note, ...copies]) {
    for (const entry of [...version.closed, ...doneItems(version)]) {
      const item = open.get(entry);
      // An old copy says nothing of an item that came after it.
      if (item && (version === note || item.since <= version.day)) open.close(entry);
    }
  }
  return open;
}
