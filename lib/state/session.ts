import { join } from "@std/path";
import { appendPrivate, readPrivate } from "../platform/files.ts";
import { type Json, parseObject } from "../platform/stdin.ts";
import { digest } from "../text/hash.ts";

/** One named value of a session. The module that owns the value declares its slot. */
export interface Slot<T> {
  key: string;
  empty: T;
}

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
  startedAt: number;
}

/** Where and when the session began. */
export const ORIGIN: Slot<Origin | null> = { key: "origin", empty: null };

const COMPACT_AT = 24_000;

export function sessionsFolder(state: string): string {
  return join(state, "sessions");
}

/** Holds a marker for each session that may have work to report, so that no other is opened. */
export function markersFolder(state: string): string {
  return join(state, "unfinished");
}

export function sessionFile(state: string, id: string): string {
  // Ids come from outside, and some file systems ignore letter case.
  return join(sessionsFolder(state), `${digest(id)}.jsonl`);
}

/**
 * What is remembered of one session. Its file is a list of changes, one JSON object a line, so
 * hooks that run at once keep each other's slots, and a killed one tears only its own line.
 * A session with no id works the same, but is never stored.
 */
export class Session {
  readonly id: string | undefined;
  #file: string | undefined;
  #size: number;
  #values: Json = {};
  #changes: Json | undefined;

  constructor(state: string, id: string | undefined, file = id && sessionFile(state, id)) {
    this.id = id;
    this.#file = file;
    const text = this.#file ? readPrivate(this.#file) : "";
    this.#size = text.length;
    for (const line of text.split("\n")) if (line) Object.assign(this.#values, parseObject(line));
  }

  get<T>(slot: Slot<T>): T {
    return (this.#values[slot.key] ?? slot.empty) as T;
  }

  /** Values are replaced whole, never changed in place. */
  set<T>(slot: Slot<T>, value: T): void {
    if (JSON.stringify(value) === JSON.stringify(this.get(slot))) return;
    (this.#changes ??= {})[slot.key] = this.#values[slot.key] = value;
  }

  /** Stores what changed. Throws if the state folder cannot be written. */
  async save(): Promise<void> {
    if (!this.#file || !this.#changes) return;
    const line = `\n${JSON.stringify(this.#changes)}`;
    this.#changes = undefined;
    appendPrivate(this.#file, line);
    // One new session in 32 tidies up, which keeps the folder bounded at little cost.
    const tidy = !this.#size && Math.random() < 1 / 32;
    this.#size += line.length;
    if (this.#size > COMPACT_AT + 2 * JSON.stringify(this.#values).length || tidy) {
      const upkeep = await import("./upkeep.ts");
      (tidy ? upkeep.pruneSessions : upkeep.compactSession)(this.#file);
    }
  }
}
