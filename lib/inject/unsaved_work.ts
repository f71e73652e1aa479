// The one way in which an agent is told of work that no handoff covers.

import type { Work } from "../journal/work.ts";
import { clip, count, HOUR, span } from "../text/format.ts";
import { escapeFrames } from "../text/frames.ts";
import { projectName } from "./hints.ts";

export const UNSAVED_CHARS = 1200;

const HEADING = "Work that was left without a handoff:";
const MAX_FILES = 10;
const CHARS_PER_FILE = 60;
const CHARS_PER_SESSION = 300;
const CHARS_PER_MESSAGE = 90;

/** The files that were changed last, as many as suit a text of `chars`, and a count of the rest. */
function listFiles(files: Work["files"], chars: number): string {
  const labels = [...new Set(files.map(({ label }) => label))];
  const room = Math.max(1, Math.min(MAX_FILES, Math.floor(chars / CHARS_PER_FILE)));
  const shown = labels.slice(-room).map((label) => clip(label, 200));
  const more = labels.length - shown.length;
  return shown.join(", ") + (more ? ` and ${more} more` : "");
}

/** An agent should not take over unknowingly what another is still doing. */
function whatBecameOf({ at, fate, open }: Work, now: number): string {
  if (fate === "died") return ", which died";
  if (fate === "running") {
    return open ? ", which is still open and in mid-turn" : ", which is still open";
  }
  if (open) return ", whose last turn has not ended";
  return fate === "unknown" && now - at < HOUR ? ", which may still be open" : "";
}

function describeSession(work: Work, now: number, chars: number, named: boolean): string {
  const { at, projects, files, requests, reply } = work;
  const on = named && projects.length
    ? ` on ${clip(projects.map(projectName).join(", "), 120)}`
    : "";
  const top = [
    `- A session${on} ${span(now - at)} ago${whatBecameOf(work, now)}`,
    ...files.length ? [`  Files changed: ${listFiles(files, chars)}`] : [],
  ].join("\n");
  const messages = [
    ...requests.map((text) => `  Request: ${text}`),
    ...reply ? [`  Last reply: ${reply}`] : [],
  ];
  let room = chars - top.length;
  // The first request states the goal and the last messages the outcome, so the middle gives way.
  messages.splice(1, messages.length - Math.max(2, Math.floor(room / CHARS_PER_MESSAGE)));
  const lines = messages.map((message, index) => {
    const line = clip(message, Math.floor(room / (messages.length - index)) - 1);
    room -= line.length + 1;
    return line;
  });
  return clip([top, ...lines.filter(Boolean)].join("\n"), chars);
}

/** The work within `chars`, the latest session first. `named` says which projects each was on. */
export function describeUnsavedWork(
  work: Work[],
  now: number,
  chars: number,
  named = true,
): string {
  const shown = work.slice(0, Math.max(1, Math.floor(chars / CHARS_PER_SESSION) - 1));
  const older = work.slice(shown.length);
  const files = older.toReversed().flatMap(({ files }) => files);
  const changed = files.length ? `, which changed ${listFiles(files, chars / 4)}` : "";
  const rest = older.length ? [`- And ${count(older.length, "earlier session")}${changed}`] : [];
  let room = chars - [HEADING, ...rest].join("\n").length;
  const sessions = shown.map((each, index) => {
    const text = describeSession(each, now, Math.floor(room / (shown.length - index)) - 1, named);
    room -= text.length + 1;
    return text;
  });
  return clip(escapeFrames([HEADING, ...sessions, ...rest].join("\n")), chars);
}
