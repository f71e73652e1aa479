import { basename, join } from "@std/path";
import { listFolder } from "../platform/files.ts";
import { localDay } from "../vault/dates.ts";
import { locateNote, readNote } from "../vault/read_note.ts";
import { handoffWrittenAt } from "./age.ts";
import { HISTORY_NAME, historyFolder, withTasks } from "./history.ts";
import { comparable } from "./marks.ts";
import { newestFirst, readHandoff } from "./read.ts";

export interface WorkDay {
  /** As 2027-01-02. */
  day: string;
  done: string[];
  decisions: string[];
}

/**
 * What a project's handoff and its history say was done and decided, from the day `since` on and
 * newest first. `path` is the handoff's in the vault, and `mayShow` is asked about each file.
 */
export function workLog(
  vault: string,
  path: string,
  since: string,
  mayShow: (path: string, text: string) => boolean,
): WorkDay[] {
  const folder = historyFolder(path);
  const history = listFolder(join(vault, folder)).map(({ name }) => name)
    .filter((name) => HISTORY_NAME.test(name) && name >= since).sort();
  const days = new Map<string, WorkDay>();
  const seen = new Set<string>();
  for (const source of [...history.map((name) => `${folder}/${name}`), path]) {
    const file = locateNote(vault, source);
    const text = typeof file === "string" ? undefined : readNote(file);
    if (typeof file === "string" || !text || !mayShow(source, text)) continue;
    const written = source === path
      ? localDay(handoffWrittenAt(text, file.modified))
      : basename(source).slice(0, 10);
    const handoff = readHandoff(withTasks(text), written);
    for (const entry of handoff.entries) {
      const ticked = entry.kind !== "done" && entry.box === "done";
      const list = entry.kind === "decisions" ? "decisions" : "done";
      const day = ticked ? handoff.day : entry.day;
      const key = `${list} ${day} ${comparable(entry.text)}`;
      if (!(ticked || entry.kind === list) || day < since || seen.has(key)) continue;
      seen.add(key);
      if (!days.has(day)) days.set(day, { day, done: [], decisions: [] });
      days.get(day)![list].push(entry.text);
    }
  }
  return newestFirst([...days.values()]);
}
