import { join } from "@std/path";
import { HISTORY_NAME, withTasks } from "../handoff/history.ts";
import { handoffHistory } from "../handoff/save.ts";
import type { Context } from "../journal/context.ts";
import { splitBranches } from "../notes/branches.ts";
import { type Handoff, readHandoff } from "../notes/work/read.ts";
import { handoffWrittenAt } from "../notes/written_at.ts";
import { listFolder, realPath } from "../platform/files.ts";
import { historyFolder, isWorkFolderId, type Project } from "../projects/project.ts";
import { localDay } from "../text/dates.ts";

/** A handoff or one file of its history, with the day on which it was written. */
export interface HandoffVersion {
  handoff: Handoff;
  /** It is the handoff as it stands, or one branch's part of that. */
  isCurrent: boolean;
  /** When the handoff's file last changed. A file of its history has none. */
  modified?: number;
}

/** Those from `since` on, and those of the last day before it, whose items may have closed since. */
function fromDay<T>(all: T[], dayOf: (each: T) => string, since: string): T[] {
  const first = all.map(dayOf).filter((day) => day < since).sort().at(-1) ?? since;
  return all.filter((each) => dayOf(each) >= first);
}

/** The texts of a handoff's history that the session may read, each with its day. */
function pastTexts(ctx: Context, project: Project, since: string): [string, string][] {
  const { places, reader } = ctx;
  const path = project.handoff!;
  if (isWorkFolderId(project.id)) {
    // It lies in the state folder, and is as private as its handoff.
    const history = reader.name(path)
      ? handoffHistory(ctx, { project, file: realPath(path) ?? path }).read()
      : [];
    const texts = history.map((text): [string, string] => [
      reader.quoter(project, text)?.(text) ?? "",
      /^date: (.+)/m.exec(text)?.[1] ?? "",
    ]);
    return fromDay(texts, ([, day]) => day, since).sort((a, b) => a[1].localeCompare(b[1]));
  }
  const folder = historyFolder(path);
  const names = listFolder(join(places.vault!, folder)).map(({ name }) => name)
    .filter((name) => HISTORY_NAME.test(name)).sort();
  return fromDay(names, (name) => name.slice(0, 10), since)
    .map((name) => [reader.read(`${folder}/${name}`)?.text ?? "", name.slice(0, 10)]);
}

/** A project's history from the day `since` on, the oldest first, and then its handoff. */
export function handoffVersions(ctx: Context, project: Project, since = ""): HandoffVersion[] {
  const file = ctx.reader.read(project.handoff!);
  const { main, parts } = splitBranches(file?.text ?? "");
  const current = [{ text: main, at: handoffWrittenAt(main, file?.modified ?? 0) }, ...parts];
  return [
    ...pastTexts(ctx, project, since).map(([text, day]) => (
      { handoff: readHandoff(withTasks(text), day), isCurrent: false }
    )),
    ...current.map(({ text, at }) => (
      {
        handoff: readHandoff(withTasks(text), localDay(at)),
        isCurrent: true,
        modified: file?.modified,
      }
    )),
  ];
}
