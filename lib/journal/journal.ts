// One file for each session, and one for each subagent. It is only added to, one JSON object a
// line, so hooks that run at once keep each other's lines and a killed one tears only its own.
// Beside the journals, an empty file points to each that has entries on a project.

import { join } from "@std/path";
import {
  appendPrivate,
  attempt,
  listFolder,
  modifiedAt,
  readFrom,
  readPrivate,
  remove,
  withPrivateFolder,
  writeAll,
} from "../platform/files.ts";
import { vaultsFolder } from "../platform/places.ts";
import { replacePrivate } from "../platform/write.ts";
import { DAY } from "../text/format.ts";
import { shortHash } from "../text/hash.ts";
import { type Json, parseObject } from "../text/json.ts";
import { EMPTY_STATE, type Entry, type Origin, type SessionState } from "./state.ts";

const ENTRIES = '{"entries":';
const MAX_JOURNALS = 300;
const MAX_IDLE = 60 * DAY;
/** Of the journals that hold work on one project, this many are kept however old they are. */
const MAX_OF_PROJECT = 30;
/** Of a project's entries in one journal, the first and this many of the last are kept. */
const MAX_ENTRIES = 60;
/** A journal is compacted when that would save about this much. */
const SPARE_CHARS = 24_000;

export function journalsFolder(state: string): string {
  return join(state, "journals");
}

/** Ids come from outside, and some file systems ignore letter case. */
export function journalName(id: string): string {
  return shortHash(id);
}

export interface Pointer {
  file: string;
  /** The hashes of a project's id and of a work folder, and a journal's name. */
  project: string;
  folder: string;
  journal: string;
}

export function pointers(state: string): Pointer[] {
  return listFolder(`${state}/pending`).map(({ name }) => {
    const [project = "", folder = "", journal = ""] = name.split(".");
    return { file: `${state}/pending/${name}`, project, folder, journal };
  });
}

function appendChange(path: string, line: string): void {
  const file = Deno.openSync(path, { append: true, create: true, mode: 0o600 });
  try {
    writeAll(file, line);
    // A compaction replaced the file after we opened it, and may not have seen this line.
    if (file.statSync().nlink === 0) Deno.writeTextFileSync(path, line, { append: true });
  } finally {
    file.close();
  }
}

/** What is remembered of one session. One with no name works the same, but is never stored. */
export class Journal {
  readonly file: string | undefined;
  /** The length of its file when it was opened. */
  readonly storedChars: number;
  #lines: string[];
  #values: Json = {};
  #changes: Json | undefined;
  #entries: Entry[] | undefined;
  #added: Entry[] = [];

  constructor(private state: string, readonly name?: string) {
    this.file = name && `${journalsFolder(state)}/${name}.jsonl`;
    const text = this.file ? readPrivate(this.file) : "";
    this.storedChars = text.length;
    this.#lines = text.split("\n");
    for (const line of this.#lines) {
      if (line && !line.startsWith(ENTRIES)) Object.assign(this.#values, parseObject(line));
    }
  }

  get<Key extends keyof SessionState>(key: Key): SessionState[Key] {
    return (this.#values[key] ?? EMPTY_STATE[key]) as SessionState[Key];
  }

  /** Values are replaced whole, never changed in place. */
  set<Key extends keyof SessionState>(key: Key, value: SessionState[Key]): void {
    if (JSON.stringify(value) === JSON.stringify(this.get(key))) return;
    (this.#changes ??= {})[key] = this.#values[key] = value;
  }

  /** Most hooks only add entries, so the stored ones are read when they are asked for. */
  get entries(): Entry[] {
    this.#entries ??= this.#lines.filter((line) => line.startsWith(ENTRIES))
      .flatMap((line) => (parseObject(line)?.entries ?? []) as Entry[]);
    return [...this.#entries, ...this.#added];
  }

  add(entry: Entry): void {
    this.#added.push(entry);
  }

  /** The real time up to which a handoff covers the project's entries, or a brief has told of them. */
  mark(project: string, kind: "covered" | "told"): number {
    return this.entries.reduce(
      (most, entry) => entry.project === project ? Math.max(most, entry[kind] ?? 0) : most,
      0,
    );
  }

  /** The requests, replies and changes that no handoff covers, by project. */
  uncovered(): Map<string, Entry[]> {
    const byProject = Map.groupBy(this.entries, ({ project }) => project);
    for (const [project, entries] of byProject) {
      const covered = this.mark(project, "covered");
      byProject.set(
        project,
        entries.filter(({ clock, request, reply, files, cut, planned }) =>
          clock > covered && (request || reply || files || cut || planned)
        ),
      );
    }
    return byProject;
  }

  /** Stores what changed. Throws if the state folder cannot be written. */
  save(): void {
    const [file, changes, entries] = [this.file, this.#changes, this.#added];
    if (!file || !changes && !entries.length) return;
    const text = [changes, entries.length && { entries }].filter(Boolean)
      .map((line) => `\n${JSON.stringify(line)}`).join("");
    withPrivateFolder(file, () => appendChange(file, text));
    this.#lines.push(JSON.stringify({ entries }));
    [this.#changes, this.#entries, this.#added] = [undefined, undefined, []];
    const folder = shortHash(this.get("origin")?.work ?? "");
    for (const { project, request, files } of entries) {
      if (request || files) {
        appendPrivate(`${this.state}/pending/${shortHash(project)}.${folder}.${this.name}`, "");
      }
    }
  }

  /** The same journal without what has been replaced or covered. */
  compacted(): string {
    const entries = [...this.uncovered()].flatMap(([project, own]) => {
      const marks = { covered: this.mark(project, "covered"), told: this.mark(project, "told") };
      return [
        { project, at: 0, clock: 0, ...marks },
        ...own.toSpliced(1, own.length - MAX_ENTRIES - 1),
      ];
    });
    return `${JSON.stringify(this.#values)}\n${JSON.stringify({ entries })}`;
  }
}

/** Rewrites a journal as its sum, and keeps what others add to it meanwhile. */
export function compact(state: string, name: string): void {
  const path = `${journalsFolder(state)}/${name}.jsonl`;
  const old = Deno.openSync(path);
  const readAll = (): string => new TextDecoder().decode(readFrom(old, 0, old.statSync().size));
  try {
    const before = readAll();
    replacePrivate(path, new Journal(state, name).compacted());
    const after = readAll();
    // The last line may have been half written at the first read, so it is carried over too.
    const added = after.slice(Math.max(0, before.lastIndexOf("\n")));
    if (after !== before) Deno.writeTextFileSync(path, `\n${added}`, { append: true });
  } finally {
    old.close();
  }
}

export function compactIfLong(state: string, journal: Journal): void {
  const { name, storedChars } = journal;
  if (!name || storedChars < SPARE_CHARS) return;
  if (storedChars > SPARE_CHARS + journal.compacted().length) attempt(() => compact(state, name));
}

/** The names of a vault's journals, each with its file's time, the one last written first. */
function byLastWrite(state: string): { name: string; file: string; time: number }[] {
  const folder = journalsFolder(state);
  return listFolder(folder).filter(({ name }) => name.endsWith(".jsonl"))
    .map(({ name }) => ({
      name: name.slice(0, -6),
      file: `${folder}/${name}`,
      time: modifiedAt(`${folder}/${name}`),
    }))
    .sort((a, b) => b.time - a.time);
}

export function* recentJournals(state: string): Generator<Journal> {
  for (const { name } of byLastWrite(state)) yield new Journal(state, name);
}

/** Drops the journals that have been idle longest, but for those that hold a project's work. */
export function prune(state: string): void {
  const journals = byLastWrite(state);
  const rank = new Map(journals.map(({ name }, at) => [name, at]));
  const kept = new Set<string>();
  for (const own of Map.groupBy(pointers(state), ({ project }) => project).values()) {
    own.sort((a, b) => (rank.get(a.journal) ?? Infinity) - (rank.get(b.journal) ?? Infinity))
      .forEach(({ file, journal }, at) => at < MAX_OF_PROJECT ? kept.add(journal) : remove(file));
  }
  journals.forEach(({ name, file, time }, at) => {
    if (!kept.has(name) && (at >= MAX_JOURNALS || Date.now() - time > MAX_IDLE)) remove(file);
  });
}

/** Where a session began, for a command that knows only its id. */
export function findOrigin(stateRoot: string, id: string): Origin | undefined {
  const [vaults, name] = [vaultsFolder(stateRoot), journalName(id)];
  const [latest] = listFolder(vaults).map((entry) => join(vaults, entry.name))
    .map((state) => ({ state, time: modifiedAt(`${journalsFolder(state)}/${name}.jsonl`) }))
    .sort((a, b) => b.time - a.time);
  return latest?.time ? new Journal(latest.state, name).get("origin") ?? undefined : undefined;
}
