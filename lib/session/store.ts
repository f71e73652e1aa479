import { join } from "@std/path";
import { readPrivate, withPrivateFolder, writeAll } from "../platform/files.ts";
import { shortHash } from "../text/hash.ts";
import { type Json, parseObject } from "../text/json.ts";
import { EMPTY_STATE, type SessionState } from "./state.ts";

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
