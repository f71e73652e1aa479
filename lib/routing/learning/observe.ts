import type { Context } from "../../session/context.ts";
import { readPrompt } from "../read_prompt.ts";
import { isFollowUp } from "../surroundings.ts";
import { currentTable } from "../table/table.ts";
import { splitWords } from "../words.ts";
import { MINUTE } from "../../text/phrases.ts";
import { judgeCorrection, subjectTerms } from "./is_correction.ts";
import { type Correction, likeness, promptKey, subjectStems } from "./corrections.ts";
import { addCorrections, addExamples } from "./examples.ts";
import { addToLog, isLogged, type LogEntry, logFile, type Routed, type Worked } from "./log.ts";
import { readRecords } from "./records.ts";

/** Past this, `/ctx` is a new subject and no comment on the last prompt. */
const CORRECTION_WINDOW = 10 * MINUTE;

type Prompted = LogEntry & Routed;

/** The follow-ups that object. Any other says that the work went on. */
const OBJECTION = /\b(?:no|nope|not|wait|stop|wrong|hold|hmm|undo)\b/i;

/** The session's prompts since it was last known what the user works on. */
function openPrompts(entries: LogEntry[], { by }: Worked): Prompted[] {
  // A `/ctx` straight after another mends it, or insists on it.
  const before = by === "ctx" && (entries.at(-1) as Partial<Worked>)?.by === "ctx"
    ? entries.slice(0, -1)
    : entries;
  return before.slice(before.findLastIndex((entry) => "worked" in entry) + 1) as Prompted[];
}

/** Whether the session has gone on working since the prompt, so that it was routed well enough. */
function workedSince({ session }: Context, routed: Prompted, prompts: Prompted[]): boolean {
  const later = prompts.slice(prompts.indexOf(routed) + 1);
  const edited = routed.loaded.length > 0 && (session.get("progress").editedAt ?? 0) >= routed.at;
  return edited || session.get("turn").handedOffAt !== undefined ||
    later.some(({ prompt }) => !OBJECTION.test(prompt));
}

/** The prompt that this choice may be correcting. */
function suspect(prompts: Prompted[], { worked, by }: Worked, now: number): Prompted | undefined {
  // Work done speaks only for a prompt that loaded nothing in a session that had no project.
  const prompt = by === "handoff" ? prompts[0] : prompts.at(-1);
  if (!prompt) return undefined;
  const had = prompt.loaded.length ? prompt.loaded : prompt.on;
  if (had.length === worked.length && had.every((id) => worked.includes(id))) return undefined;
  if (by !== "ctx") {
    if (worked.length > 1) return undefined;
    return prompts.some(({ loaded, on }) => loaded.length || on.length) ? undefined : prompt;
  }
  return now - prompt.at < CORRECTION_WINDOW && (worked.length || prompt.loaded.length)
    ? prompt
    : undefined;
}

/** Whether an earlier session had a prompt like this one, followed at once by the same `/ctx`. */
function happenedBefore(ctx: Context, correction: Correction): boolean {
  const last = new Map<string, LogEntry>();
  return readRecords<LogEntry>(logFile(ctx)).some((entry) => {
    const previous = last.get(entry.session);
    last.set(entry.session, entry);
    if (
      !previous || !("worked" in entry) || !("prompt" in previous) || previous.at === correction.at
    ) return false;
    if (entry.by !== "ctx" || entry.worked.join() !== correction.expect.join()) return false;
    const words = splitWords(previous.prompt);
    return promptKey(words) === correction.key || likeness(correction, subjectStems(words)) > 0.6;
  });
}

/** What a choice taught, or with `taught` false, would teach if the user made it again. */
export interface Lesson {
  prompt: string;
  taught: boolean;
}

/**
 * Logs what the user really worked on, and learns from how that compares with the routing. Only
 * the user's own acts confirm a guess.
 */
export async function observeWork(ctx: Context, outcome: Worked): Promise<Lesson | undefined> {
  if (!isLogged(ctx)) return undefined;
  const entries = readRecords<LogEntry>(
    logFile(ctx),
    `{"session":${JSON.stringify(ctx.session.id)},`,
  );
  const all = openPrompts(entries, outcome);
  const prompts = all.filter(({ prompt }) => !isFollowUp(splitWords(prompt)));
  if (!prompts.length) return undefined;
  await addToLog(ctx, outcome);
  const { worked, by } = outcome;
  const confirmed = prompts.filter(({ loaded }) =>
    loaded.length && loaded.every((id) => worked.includes(id))
  );
  addExamples(ctx, confirmed.map(({ prompt, loaded }) => ({ prompt, expect: loaded })));
  const routed = suspect(prompts, outcome, ctx.now);
  if (!routed || by === "ctx" && workedSince(ctx, routed, all)) return undefined;
  const { prompt, fired, at } = routed;
  const findings = await readPrompt(await currentTable(ctx), prompt);
  const belief = judgeCorrection(findings, routed, worked);
  if (belief === "no") return undefined;
  const instead = fired.map(({ id }) => id).filter((id) => !worked.includes(id));
  const correction = {
    prompt,
    expect: worked,
    instead,
    key: promptKey(findings.words),
    terms: subjectTerms(findings, instead),
    at,
  };
  const last = entries.at(-1)!;
  const insisted = "worked" in last && last.worked.join() === worked.join();
  const repeated = by === "ctx" &&
    (insisted || worked.length > 0 && happenedBefore(ctx, correction));
  const taught = belief === "likely" || repeated;
  if (taught) {
    addCorrections(ctx, [correction]);
    addExamples(ctx, [correction]);
  }
  return { prompt, taught };
}
