import { join } from "@std/path";
import {
  attempt,
  listFolder,
  modifiedAt,
  pruneFolder,
  readFrom,
  readPrivate,
  withPrivateFolder,
  writeAll,
} from "../platform/files.ts";
import { vaultsFolder } from "../platform/places.ts";
import { replacePrivate } from "../platform/write.ts";
import { DAY } from "../text/format.ts";
import { shortHash } from "../text/hash.ts";
import { type Json, parseObject } from "../text/json.ts";
import { markersFolder } from "./old_history.ts";

/** Where and when a session began. */
export interface Origin {
  id: string;
  host: string;
  launch: string;
  work: string;
  vault?: string;
  /** The client's process, where the host tells it. */
  pid?: number;
  /** The process that ran the first hook. It tells clients apart where there is no `pid`. */
  parent?: number;
}

/** The turn in progress. Each prompt replaces it, so a new prompt reopens an ended session. */
export interface Turn {
  /** When the session last had a prompt or a checkpoint. */
  at: number;
  /** The requests since the last checkpoint. */
  requests: string[];
  /** A prompt has come since the last checkpoint, even if it left no request. */
  awaitsCheckpoint?: boolean;
  /** The real time from which a changed file is this turn's, to compare with the files' times. */
  since?: number;
  /** The real time of a handoff since the last prompt. */
  handedOffAt?: number;
  ended?: boolean;
}

/** Where a session stood at its last checkpoint. */
export interface Progress {
  requests: string[];
  reply?: string;
  /** Absolute paths of the files edited since the last handoff, the latest last. */
  edited: string[];
  editedAt?: number;
}

/** Everything that a session stores. The keys are a stored format, so they are never renamed. */
export interface SessionState {
  origin: Origin | null;

  /** The active projects. Their labels are here so that the statusline need not open the config. */
  active: { id: string; label: string }[];
  /** Ids of those of them that the user loaded with `ctx`, which alone opens a private one. */
  chosen: string[];
  /** Ids of the projects loaded since the session's last handoff. */
  loaded: string[];
  /** Ids of all the projects that it ever loaded or changed. They decide who may see its recap. */
  touched: string[];
  /** Ids of the projects that were offered, since each is offered once. */
  offered: string[];
  /** The user unset the project, so no link may bring it back. */
  cleared: boolean;
  /** The launch folder has been checked for a linked project. */
  linksTried: boolean;
  /** The projects last worked on, as version 0.1 stored them. It is only read now. */
  worked: { ids: string[]; work: string; at: number } | null;

  /** The stamp of each note as the agent last got it. A leading "!" means it was withheld. */
  delivered: Record<string, string>;
  /** Paths of the related notes that were shown, since each is shown once. */
  related: string[];
  /** A brief has run, whether or not it had anything to say. */
  briefed: boolean;
  /** A hash of each part of the brief as last shown, so that a resume brings only what changed. */
  shown: Record<string, string>;
  /** The problems that the user was told of, since each is told once. */
  reported: string[];
  /** The percentage of the context window in use, as the statusline last heard it. */
  contextUsed: number;
  /** A handoff was suggested for the current filling of the context window. */
  reminded: boolean;

  /** The latest prompt, without its prefix, if the user called one of our skills: "ctx blog". */
  typedSkill: string;
  turn: Turn;
  progress: Progress;
  /** How many bytes of the transcript earlier checkpoints have read. */
  readTo: number;
  /** The real time of the last checkpoint, if background work was still running then. */
  busySince: number;
  /** Markers of the stopped sessions that its brief reported. Its first prompt removes them. */
  claimed: string[];

  /** Projects handed off since the last checkpoint, which is when there is time to learn. */
  handedOff: string[];
  /** The session recorded a correction, so the model is trained again when it ends. */
  taught: boolean;
}

export const EMPTY_STATE: SessionState = {
  origin: null,
  active: [],
  chosen: [],
  loaded: [],
  touched: [],
  offered: [],
  cleared: false,
  linksTried: false,
  worked: null,
  delivered: {},
  related: [],
  briefed: false,
  shown: {},
  reported: [],
  contextUsed: 0,
  reminded: false,
  typedSkill: "",
  turn: { at: 0, requests: [] },
  progress: { requests: [], edited: [] },
  readTo: 0,
  busySince: 0,
  claimed: [],
  handedOff: [],
  taught: false,
};

export function sessionsFolder(state: string): string {
  return join(state, "sessions");
}

export function sessionFile(state: string, id: string): string {
  // Ids come from outside, and some file systems ignore letter case.
  return join(sessionsFolder(state), `${shortHash(id)}.jsonl`);
}

/** The values that a list of changes adds up to. A torn line is skipped. */
export function sumChanges(text: string): Json {
  const values: Json = {};
  for (const line of text.split("\n")) if (line) Object.assign(values, parseObject(line));
  return values;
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

/**
 * What is remembered of one session. Its file is a list of changes, one JSON object a line, so
 * hooks that run at once keep each other's values, and a killed one tears only its own line.
 * A session with no id works the same, but is never stored.
 */
export class Session {
  readonly id: string | undefined;
  readonly file: string | undefined;
  /** The length of its file when it was opened. */
  readonly storedChars: number;
  #values: Json;
  #changes: Json | undefined;

  constructor(state: string, id: string | undefined, file = id && sessionFile(state, id)) {
    this.id = id;
    this.file = file;
    const text = file ? readPrivate(file) : "";
    this.storedChars = text.length;
    this.#values = sumChanges(text);
  }

  get<Key extends keyof SessionState>(key: Key): SessionState[Key] {
    return (this.#values[key] ?? EMPTY_STATE[key]) as SessionState[Key];
  }

  /** Values are replaced whole, never changed in place. */
  set<Key extends keyof SessionState>(key: Key, value: SessionState[Key]): void {
    if (JSON.stringify(value) === JSON.stringify(this.get(key))) return;
    (this.#changes ??= {})[key] = this.#values[key] = value;
  }

  /** Stores what changed. Throws if the state folder cannot be written. */
  save(): void {
    const [file, changes] = [this.file, this.#changes];
    if (!file || !changes) return;
    this.#changes = undefined;
    withPrivateFolder(file, () => appendChange(file, `\n${JSON.stringify(changes)}`));
  }
}

const MAX_SESSIONS = 300;
const MAX_MARKERS = 100;
const MAX_SESSION_AGE = 60 * DAY;

/** A session's file is compacted when that would save about this much. */
const SPARE_CHARS = 24_000;

/** Rewrites a list of changes as its sum, and keeps what others append to it meanwhile. */
export function compactSession(path: string): void {
  const old = Deno.openSync(path);
  const readAll = (): string => new TextDecoder().decode(readFrom(old, 0, old.statSync().size));
  try {
    const before = readAll();
    replacePrivate(path, JSON.stringify(sumChanges(before)));
    const after = readAll();
    // The last line may have been half written at the first read, so it is carried over too.
    const added = after.slice(Math.max(0, before.lastIndexOf("\n")));
    if (after !== before) Deno.writeTextFileSync(path, `\n${added}`, { append: true });
  } finally {
    old.close();
  }
}

/** Compacts the session's file once it holds many values that were replaced since. */
export function compactIfLong({ file, storedChars }: Session): void {
  if (!file || storedChars < SPARE_CHARS) return;
  const needed = JSON.stringify(sumChanges(readPrivate(file))).length;
  if (storedChars > SPARE_CHARS + needed) attempt(() => compactSession(file));
}

/** Called for each new session. One call in 32 drops the sessions and markers idle longest. */
export function pruneSometimes(state: string): void {
  if (Math.random() >= 1 / 32) return;
  pruneFolder(sessionsFolder(state), MAX_SESSIONS, MAX_SESSION_AGE);
  pruneFolder(markersFolder(state), MAX_MARKERS, MAX_SESSION_AGE);
}

/** Where a session began, for a command that knows only its id. */
export function findOrigin(stateRoot: string, id: string): Origin | undefined {
  const vaults = vaultsFolder(stateRoot);
  const [latest] = listFolder(vaults)
    .map(({ name }) => join(vaults, name))
    .map((state) => ({ state, time: modifiedAt(sessionFile(state, id)) }))
    .sort((a, b) => b.time - a.time);
  return latest?.time ? new Session(latest.state, id).get("origin") ?? undefined : undefined;
}

/** A vault's sessions, for reading only, the one last written first. */
export function* recentSessions(state: string): Generator<Session> {
  const folder = sessionsFolder(state);
  const files = listFolder(folder)
    .filter(({ name }) => name.endsWith(".jsonl"))
    .map(({ name }) => join(folder, name))
    .map((file) => ({ file, time: modifiedAt(file) }))
    .sort((a, b) => b.time - a.time);
  for (const { file } of files) yield new Session(state, undefined, file);
}
