import { join } from "@std/path";
import type { OtherSession } from "../../session/checkpoint/history.ts";
import { handoffPath } from "../../config/types.ts";
import type { Context } from "../../session/context.ts";
import { modifiedAt, remove } from "../../platform/files.ts";
import { defuse } from "../../text/frames.ts";
import { clip, count, oneLine, span } from "../../text/phrases.ts";
import { type Part } from "./part.ts";
import { pathForAgent } from "../../vault/read_note.ts";

const MAX_FILES = 10;
const MAX_SESSIONS = 3;

/**
 * A handoff that was saved between the session's last edit and its end. The session may not know
 * of it: an agent may write one by hand, and its sandbox can keep `handoff` from the state folder.
 */
function handedOffUnseen(ctx: Context, other: OtherSession, handoffFile: string): boolean {
  const { places: { vault, work }, catalog } = ctx;
  const { editedAt, edited } = other.session.get("progress");
  if (other.fate !== "ended" || !editedAt) return false;
  const notes = other.session.get("active").flatMap(({ id }) => {
    const project = catalog.project(id);
    const path = project && handoffPath(project);
    return path && vault ? [join(vault, path)] : [];
  });
  return [join(work, handoffFile), ...notes].some((note) => {
    const saved = modifiedAt(note);
    return saved > editedAt && saved < other.at || edited.at(-1) === note;
  });
}

/** A look from a shell leaves the report for the next real session. */
function forget({ session }: Context, { marker }: OtherSession): void {
  if (session.id) remove(marker);
}

/** The sessions that have stopped with work unsaved. Those with none are forgotten. */
export function withoutSettled(
  ctx: Context,
  others: OtherSession[],
  handoffFile: string,
): OtherSession[] {
  return others.filter((other) => {
    const settled = other.fate === "settled" || handedOffUnseen(ctx, other, handoffFile);
    if (settled) forget(ctx, other);
    return !settled && other.fate !== "running";
  });
}

function headline({ fate, at }: OtherSession, now: number): string {
  const ago = `${span(now - at)} ago`;
  if (fate === "died") return `A previous session died without a handoff (last active ${ago}).`;
  return fate === "ended"
    ? `A previous session edited files and ended ${ago} without a handoff.`
    : `Another session, last active ${ago}, left no handoff. It may still be open.`;
}

/** What another session was doing when it stopped. */
function checkpointPart(ctx: Context, other: OtherSession): Part {
  const { session } = other;
  const { requests, reply, edited } = session.get("progress");
  const { recapMessages, recapChars } = ctx.config.settings.limits;
  const messages = [
    ...requests.map((text) => `Request: ${text}`),
    ...reply ? [`Last reply: ${reply}`] : [],
    ...session.get("turn").requests.map((text) => `Request in progress: ${text}`),
  ];
  const projects = session.get("active").map(({ id, label }) => `${label} (${id})`).join(", ");
  return {
    key: `checkpoint ${session.id}`,
    stamp: String(other.at),
    render(chars) {
      const files = edited.slice(-Math.max(1, Math.min(MAX_FILES, chars / 150 | 0)))
        .map((path) => clip(pathForAgent(ctx.cwd, path), 200));
      const more = edited.length > files.length ? ` and ${edited.length - files.length} more` : "";
      const top = [
        headline(other, ctx.now),
        projects && `  Project: ${clip(oneLine(projects), 200)}`,
        files.length && `  Files edited: ${files.join(", ")}${more}`,
      ].filter(Boolean);
      let room = chars - top.join().length;
      const recap = messages.slice(Math.max(0, messages.length - recapMessages)).reverse()
        .map((line) => `  ${clip(line, Math.min(recapChars + 21, Math.max(80, room >> 1)))}`)
        .filter((line) => (room -= line.length + 1) >= 0).reverse();
      return defuse([...top, ...recap].join("\n"));
    },
    onShown: () => forget(ctx, other),
  };
}

/** Deaths first, then the latest. The rest are only counted, or they would trail into later briefs. */
export function checkpointParts(ctx: Context, stopped: OtherSession[]): Part[] {
  const ranked = stopped.toSorted((a, b) => +(b.fate === "died") - +(a.fate === "died"));
  const parts = ranked.slice(0, MAX_SESSIONS).map((other) => checkpointPart(ctx, other));
  const rest = ranked.slice(MAX_SESSIONS).filter(({ fate }) => fate !== "died");
  if (!rest.length) return parts;
  return [...parts, {
    key: "checkpoints",
    stamp: String(rest[0]!.at),
    render: () => `${count(rest.length, "more session")} left no handoff.`,
    onShown: () => rest.forEach((other) => forget(ctx, other)),
  }];
}
