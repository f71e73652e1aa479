import type { Deadline } from "../platform/deadline.ts";
import { readRange } from "../platform/files.ts";
import { type Json, objectsIn, parseObject } from "../text/json.ts";
import type { Cut, PlanStep } from "./state.ts";

/** One thing that a line of a transcript tells. `call` ties an edit to its failure. */
export type Step =
  | { request: string }
  | { reply: string }
  | { edited: string; call?: unknown }
  | { failed: unknown }
  /** The agent wrote its whole plan anew, or added or changed one step. */
  | PlanChange
  | { cut: Cut }
  /** A tool ran that can change files without naming them, such as a shell or a subagent. */
  | { ranCommand: true }
  /** The host dropped what was injected, and told no hook. */
  | { compacted: true };

export type PlanChange = { plan: PlanStep[] } | { planStep: PlanStep };

/** A to-do tool's list, whose items have their words under `key`. All hosts name the states alike. */
export function planFrom(items: unknown, key: string): PlanChange {
  const steps = objectsIn(items).filter((item) => typeof item[key] === "string");
  return {
    plan: steps.map((item) => ({ text: item[key] as string, done: isStepDone(item.status) })),
  };
}

export function isStepDone(status: unknown): boolean {
  return status === "completed" || status === "cancelled" || status === "deleted";
}

/** A host's transcript format, which is JSON Lines for all of them. */
export interface TranscriptFormat {
  /** A line without this is not worth parsing. */
  worthParsing: RegExp;
  steps(line: Json): Step[];
}

/** What was read, in the transcript's order. */
export interface Activity {
  requests: string[];
  reply?: string;
  edits: { path: string; at?: number }[];
  planChanges: PlanChange[];
  /** Nothing was asked or said after the turn was cut short. */
  cut?: Cut;
  ranCommands?: boolean;
  compacted?: boolean;
  /** Where the next read should begin. */
  offset: number;
}

const CHUNK = 1 << 17;
const MAX_LINE = 32 << 20;

/**
 * Reads the lines between two offsets from the end, and stops once it has passed `turns`
 * requests, so the cost follows the last turn and not the size of the file.
 */
export function readTranscript(
  path: string,
  format: TranscriptFormat,
  { from, to, turns, deadline }: { from: number; to: number; turns: number; deadline: Deadline },
): Activity {
  const found: Activity = { requests: [], edits: [], planChanges: [], offset: from };
  const failed = new Set<unknown>();
  let size = CHUNK;
  for (let end = to; end > from && found.requests.length < turns && deadline() > 0;) {
    const start = Math.max(from, end - size);
    const bytes = readRange(path, start, end - start);
    const first = start === from ? 0 : bytes.subarray(0, -1).indexOf(10) + 1;
    if (start > from && !first && size < MAX_LINE) {
      size *= 4;
      continue;
    }
    // The host may be in the middle of writing the last line, so that one is read again.
    if (end === to) found.offset = start + bytes.lastIndexOf(10) + 1;
    for (const text of new TextDecoder().decode(bytes.subarray(first)).split("\n").reverse()) {
      const line = format.worthParsing.test(text) ? parseObject(text) : undefined;
      for (const step of line ? format.steps(line).reverse() : []) {
        if ("request" in step) found.requests.push(step.request);
        else if ("failed" in step) failed.add(step.failed);
        else if ("plan" in step || "planStep" in step) found.planChanges.push(step);
        else if ("cut" in step) {
          found.cut ??= found.requests.length || found.reply ? undefined : step.cut;
        } else if ("ranCommand" in step) found.ranCommands = true;
        else if ("compacted" in step) found.compacted = true;
        else if ("reply" in step) found.reply ??= found.requests.length ? undefined : step.reply;
        else if (step.call === undefined || !failed.has(step.call)) {
          const time = typeof line!.timestamp === "string" ? Date.parse(line!.timestamp) : 0;
          found.edits.push({ path: step.edited, at: time || undefined });
        }
      }
    }
    [end, size] = [start + first, 2 * CHUNK];
  }
  found.requests.reverse();
  found.edits.reverse();
  found.planChanges.reverse();
  return found;
}
