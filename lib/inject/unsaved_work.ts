// The one way in which an agent is told of work that no handoff covers.

import type { Work } from "../journal/work.ts";
import { sum } from "../text/collections.ts";
import { clip, clipStart, count, HOUR, oneLine, span } from "../text/format.ts";
import { escapeFrames } from "../text/frames.ts";
import { projectName } from "./hints.ts";

export const UNSAVED_CHARS = 1500;

const HEADING = "Work that was left without a handoff:";
const MAX_FILES = 10;
const CHARS_PER_FILE = 60;
const CHARS_PER_SESSION = 375;
/** The first session is the one to continue, and gets at least this share of the room. */
const FIRST_SHARE = 0.6;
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
function whatBecameOf({ at, fate, open, cut }: Work, now: number): string {
  if (cut) {
    const what = cut === "error" ? "stopped at an error, such as a usage limit" : "was interrupted";
    return `, which ${what}${fate === "running" ? " and is still open" : ""}`;
  }
  if (fate === "died") return ", which died";
  if (fate === "running") {
    return open ? ", which is still open and in mid-turn" : ", which is still open";
  }
  if (open) return ", whose last turn has not ended";
  return fate === "unknown" && now - at < HOUR ? ", which may still be open" : "";
}

function describeSession(work: Work, now: number, chars: number, named: boolean): string {
  const { at, projects, files, requests, reply, plan, transcript, branch } = work;
  const on = named && projects.length
    ? ` on ${clip(projects.map(projectName).join(", "), 120)}`
    : "";
  const where = branch ? ` (branch ${clip(oneLine(branch), 60)})` : "";
  const top = [
    `- A session${on}${where} ${span(now - at)} ago${whatBecameOf(work, now)}`,
    ...files.length ? [`  Files changed: ${listFiles(files, chars)}`] : [],
  ].join("\n");
  // A path that is cut leads nowhere.
  const path = transcript && transcript.length < chars / 4
    ? `\n  Transcript: ${oneLine(transcript)}`
    : "";
  let room = chars - top.length - path.length;
  const take = (label: string, text: string, most: number, cut = clip): string => {
    const line = text && cut(text, Math.floor(most) - label.length - 5);
    room -= line && line.length + label.length + 5 || 0;
    return line && `\n  ${label}: ${line}`;
  };
  const steps = take("Still to do", plan?.join("; ") ?? "", room / 3);
  const forRequests = Math.min(room / 2, sum(requests.map(({ length }) => length + 12)));
  const end = take("Last reply", reply ?? "", room - forRequests, clipStart);
  // The first request states the goal and the last ones the outcome, so the middle gives way.
  const asked = requests.toSpliced(
    1,
    requests.length - Math.max(1, Math.floor(room / CHARS_PER_MESSAGE)),
  )
    .map((text, index, { length }) => take("Request", text, room / (length - index)));
  return clip([top, ...asked, end, steps, path].join(""), chars);
}

/** The work within `chars`, this branch's latest session first. `named` says which projects each was on. */
export function describeUnsavedWork(
  work: Work[],
  now: number,
  chars: number,
  named = true,
): string {
  const ranked = work.toSorted((a, b) => +!!a.branch - +!!b.branch);
  const shown = ranked.slice(0, Math.max(1, Math.floor(chars / CHARS_PER_SESSION) - 1));
  const older = ranked.slice(shown.length);
  const files = older.toReversed().flatMap(({ files }) => files);
  const changed = files.length ? `, which changed ${listFiles(files, chars / 4)}` : "";
  const rest = older.length ? [`- And ${count(older.length, "earlier session")}${changed}`] : [];
  let room = chars - [HEADING, ...rest].join("\n").length;
  const sessions = shown.map((each, index) => {
    const share = Math.max(1 / (shown.length - index), index ? 0 : FIRST_SHARE);
    const text = describeSession(each, now, Math.floor(room * share) - 1, named);
    room -= text.length + 1;
    return text;
  });
  return clip(escapeFrames([HEADING, ...sessions, ...rest].join("\n")), chars);
}
