import { readText, stat } from "../../platform/files.ts";
import { replacePrivate } from "../../platform/replace_file.ts";
import { parseObject } from "../../text/json.ts";

const MAX_LOG_BYTES = 600_000;

/** A prompt with the projects that it is known to be about; none for one that is about none. */
export interface Example {
  prompt: string;
  expect: string[];
}

/** The objects of a JSON Lines file of ours, or only those whose line has a text. Torn lines are skipped. */
export function readRecords<T>(file: string, having = ""): T[] {
  return (readText(file) ?? "").split("\n").filter((line) => line && line.includes(having))
    .map(parseObject).filter((record) => record !== undefined) as T[];
}

export function writeRecords(file: string, records: unknown[]): void {
  replacePrivate(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

/** Drops the older half of a log that has outgrown its bound. */
export function trimLog(file: string): void {
  if ((stat(file)?.size ?? 0) < MAX_LOG_BYTES) return;
  const text = readText(file) ?? "";
  replacePrivate(file, text.slice(text.indexOf("\n", text.length / 2)));
}
