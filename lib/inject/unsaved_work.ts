import type { Context } from "../journal/context.ts";
import type { UnsavedWork } from "../journal/work.ts";
import { pathForAgent } from "../notes/file.ts";
import { clip, count, HOUR, span } from "../text/format.ts";
import { escapeFrames } from "../text/frames.ts";

const HEADING = "Work on this project that was left without a handoff:";
const MAX_FILES = 10;
const CHARS_PER_FILE = 60;
const CHARS_PER_SESSION = 300;
const CHARS_PER_MESSAGE = 90;

/** The files that were changed last, as many as suit a text of `chars`, and a count of the rest. */
export function listFiles(files: string[], cwd: string, chars: number): string {
  const room = Math.max(1, Math.min(MAX_FILES, Math.floor(chars / CHARS_PER_FILE)));
  const shown = files.slice(-room).map((path) => clip(pathForAgent(cwd, path), 200));
  const more = files.length - shown.length;
  return shown.join(", ") + (more ? ` and ${more} more` : "");
}

function describeSession(
  { at, open, ended, files, requests, reply }: UnsavedWork,
  { cwd, now }: Context,
  chars: number,
): string {
  // An agent should not take over what another is still doing.
  const state = open
    ? ", whose last turn has not ended"
    : !ended && now - at < HOUR
    ? ", which may still be open"
    : "";
  const top = [
    `- A session ${span(now - at)} ago${state}`,
    ...files.length ? [`  Files changed: ${listFiles(files, cwd, chars)}`] : [],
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

/** A project's unsaved work within `chars`, the latest session first; "" if there is none. */
export function describeUnsavedWork(
  work: UnsavedWork[],
  ctx: Context,
  chars: number,
): string {
  if (!work.length) return "";
  const shown = work.slice(0, Math.max(1, Math.floor(chars / CHARS_PER_SESSION) - 1));
  const older = work.slice(shown.length);
  const files = [...new Set(older.toReversed().flatMap(({ files }) => files))];
  const changed = files.length ? `, which changed ${listFiles(files, ctx.cwd, chars / 4)}` : "";
  const rest = older.length ? [`- And ${count(older.length, "earlier session")}${changed}`] : [];
  let room = chars - [HEADING, ...rest].join("\n").length;
  const sessions = shown.map((each, index) => {
    const text = describeSession(each, ctx, Math.floor(room / (shown.length - index)) - 1);
    room -= text.length + 1;
    return text;
  });
  return clip(escapeFrames([HEADING, ...sessions, ...rest].join("\n")), chars);
}
