import { join } from "@std/path";
import type { Project } from "../../config/fields.ts";
import type { Context } from "../../journal/context.ts";
import {
  claim,
  type History,
  historyOf,
  type OtherSession,
  otherSessions,
} from "../../journal/old_history.ts";
import {
  isWork,
  type Recap,
  statedHandoffTime,
  unsavedWork,
  visibleRecap,
} from "../../journal/work.ts";
import { modifiedAt, remove } from "../../platform/files.ts";
import { clip, count, oneLine, span } from "../../text/format.ts";
import { escapeFrames } from "../../text/frames.ts";
import { listFiles } from "../unsaved_work.ts";
import type { Part } from "./brief.ts";

const MAX_SESSIONS = 3;

/**
 * Whether the work folder's handoff was saved between the session's last edit and its end. The
 * session may not know: an agent can write one by hand, and a sandbox can keep it from our state.
 */
function handedOffUnseen({ status, session, at }: OtherSession, note: string): boolean {
  const { editedAt, edited } = session.get("progress");
  if (status !== "ended" || !editedAt) return false;
  const saved = modifiedAt(note);
  return saved > editedAt && saved < at || edited.at(-1) === note;
}

/** The sessions that have stopped with work unsaved. Those with none are forgotten. */
function withoutSettled(
  ctx: Context,
  others: OtherSession[],
  handoffFile: string,
): OtherSession[] {
  return others.filter((other) => {
    const settled = other.status === "settled" ||
      handedOffUnseen(other, join(ctx.places.work, handoffFile));
    // A look from a shell changes nothing.
    if (settled && ctx.session.id) remove(other.marker.file);
    return !settled && other.status !== "running";
  });
}

function headline({ status, at }: OtherSession, now: number): string {
  const ago = `${span(now - at)} ago`;
  if (status === "died") return `A previous session died without a handoff (last active ${ago}).`;
  return status === "ended"
    ? `A previous session edited files and ended ${ago} without a handoff.`
    : `Another session, last active ${ago}, left no handoff. It may still be open.`;
}

/** What this session may see of the other. Its requests are whole lines, the reply among them. */
function recapOf(ctx: Context, { session }: OtherSession): Recap {
  const { requests, reply, edited } = session.get("progress");
  const active = session.get("active").map(({ id }) => id);
  return visibleRecap(ctx, {
    projects: [...new Set([...session.get("touched"), ...session.get("loaded"), ...active])],
    files: edited,
    requests: [
      ...requests.map((text) => `Request: ${text}`),
      ...reply ? [`Last reply: ${reply}`] : [],
      ...session.get("turn").requests.map((text) => `Request in progress: ${text}`),
    ],
  });
}

/** What another session was doing when it stopped. */
function checkpointPart(ctx: Context, other: OtherSession, recap: Recap): Part {
  const { recapMessages, recapChars } = ctx.config.settings.limits;
  const { files, requests: messages } = recap;
  const projects = other.session.get("active").filter(({ id }) => recap.projects.includes(id))
    .map(({ id, label }) => `${label} (${id})`).join(", ");
  return {
    key: `checkpoint ${other.session.id}`,
    stamp: String(other.at),
    render(chars) {
      const top = [
        headline(other, ctx.now),
        projects && `  Project: ${clip(oneLine(projects), 200)}`,
        files.length && `  Files edited: ${listFiles(files, ctx.cwd, chars * 0.4)}`,
      ].filter(Boolean);
      let room = chars - top.join().length;
      const lines = messages.slice(Math.max(0, messages.length - recapMessages)).reverse()
        .map((line) => `  ${clip(line, Math.min(recapChars + 21, Math.max(80, room >> 1)))}`)
        .filter((line) => (room -= line.length + 1) >= 0).reverse();
      return escapeFrames([...top, ...lines].join("\n"));
    },
    onShown: () => claim(ctx, other.marker),
  };
}

/** Whether it only answered a question or two. A turn that has not ended may have done more. */
function onlyAnswered({ session }: OtherSession): boolean {
  const { requests, edited } = session.get("progress");
  return !session.get("turn").requests.length && !isWork({ requests, files: edited }) &&
    requests.every((text) => /[?？؟]\s*$/.test(text));
}

/** Whether each project that it was on has had a handoff since, from whichever session. */
function handedOffSince(ctx: Context, { session, at }: OtherSession): boolean {
  const ids = session.get("touched");
  return ids.length > 0 && ids.every((id) => {
    const project = ctx.catalog.project(id);
    const saved = project && statedHandoffTime(ctx.places.vault!, project) || 0;
    return saved > at && saved <= ctx.now;
  });
}

/**
 * Deaths first, then the latest. The rest are only counted, or they would trail into later briefs.
 * A session that ended is left out if all of its files come with one of the starting projects.
 */
function checkpointParts(
  ctx: Context,
  stopped: OtherSession[],
  starting: Project[],
): Part[] {
  const told = stopped.length
    ? starting.flatMap((project) => unsavedWork(ctx, project)).flatMap(({ files }) => files)
    : [];
  const ranked = stopped.map((other) => ({ other, recap: recapOf(ctx, other) }))
    .filter(({ other, recap: { files, requests } }) => {
      const hasNews = other.status === "ended"
        ? files.some((file) => !told.includes(file)) && !handedOffSince(ctx, other)
        : other.status === "died" || files.length + requests.length > 0 && !onlyAnswered(other);
      if (!hasNews) claim(ctx, other.marker);
      return hasNews;
    })
    .sort((a, b) => +(b.other.status === "died") - +(a.other.status === "died"));
  const parts = ranked.slice(0, MAX_SESSIONS)
    .map(({ other, recap }) => checkpointPart(ctx, other, recap));
  const rest = ranked.slice(MAX_SESSIONS).map(({ other }) => other)
    .filter(({ status }) => status !== "died");
  if (!rest.length) return parts;
  return [...parts, {
    key: "checkpoints",
    stamp: String(rest[0]!.at),
    render: () => `${count(rest.length, "more session")} left no handoff.`,
    onShown: () => rest.forEach(({ marker }) => claim(ctx, marker)),
  }];
}

/** The brief's parts on the sessions that stopped here without a handoff, if `report` is set. */
export async function stoppedSessionParts(
  ctx: Context,
  { report, handoffFile, projects }: { report: boolean; handoffFile: string; projects: Project[] },
): Promise<{ parts: Part[]; history: History }> {
  const others = await otherSessions(ctx);
  const stopped = withoutSettled(ctx, others, handoffFile);
  const parts = report ? checkpointParts(ctx, stopped, projects) : [];
  return { parts, history: historyOf(ctx, others) };
}
