import { appendPrivate, readPrivate } from "../platform/files.ts";
import { type Json, parseObject } from "../platform/stdin.ts";
import { EMPTY_STATE, type SessionState } from "./state.ts";
import { compactSession, pruneSessions } from "./upkeep.ts";
import { sessionFile } from "./files.ts";

const COMPACT_AT = 24_000;

/**
 * What is remembered of one session. Its file is a list of changes, one JSON object a line, so
 * hooks that run at once keep each other's values, and a killed one tears only its own line.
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

  get<Key extends keyof SessionState>(key: Key): SessionState[Key] {
    return (this.#values[key] ?? EMPTY_STATE[key]) as SessionState[Key];
  }

  /** Values are replaced whole, never changed in place. */
  set<Key extends keyof SessionState>(key: Key, value: SessionState[Key]): void {
    if (JSON.stringify(value) === JSON.stringify(this.get(key))) return;
    (this.#changes ??= {})[key] = this.#values[key] = value;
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
      (tidy ? pruneSessions : compactSession)(this.#file);
    }
  }
}
