import type { Context } from "../../journal/context.ts";
import { stat } from "../../platform/files.ts";
import { withSlashes } from "../../platform/paths.ts";
import type { Project } from "../../projects/project.ts";
import { MINUTE } from "../../text/format.ts";
import { judgeAll } from "../decide.ts";
import { findCandidates } from "../features.ts";
import { readPrompt } from "../read_prompt.ts";
import { currentTable } from "../table/compile.ts";
import { mayBeTypo } from "../table/word_rarity.ts";
import { covers, isFollowUp, splitWords } from "../words.ts";
import { type Correction, promptKey, subjectWords } from "./corrections.ts";
import { addCorrections, addExamples, subjectTerms } from "./examples.ts";
import { isRoutable } from "./model.ts";
import {
  addToLog,
  isLogged,
  learnedFile,
  type LogEntry,
  logFile,
  type LoggedWork,
  readRecords,
  type Routed,
} from "./records.ts";
import { retrain } from "./train.ts";

/** What a choice taught, or with `taught` false, would teach if the user made it again. */
export interface Lesson {
  prompt: string;
  taught: boolean;
}

type Prompted = LogEntry & Routed;

/** Past this, `/ctx` is a new subject and no comment on the last prompt. */
const CORRECTION_WINDOW = 10 * MINUTE;

/** The follow-ups that object. Any other says that the work went on. */
const OBJECTION = /\b(?:no|nope|not|wait|stop|wrong|hold|hmm|undo)\b/i;

const hasSubject = ({ prompt }: Routed): boolean => !isFollowUp(splitWords(prompt));

function sessionLog({ places, journal }: Context): LogEntry[] {
  return readRecords(logFile(places.state), `{"session":${JSON.stringify(journal.name)},`);
}

/** The prompts since it was last known what the user works on. */
function openPrompts(entries: LogEntry[]): Prompted[] {
  return entries.slice(entries.findLastIndex((entry) => "worked" in entry) + 1) as Prompted[];
}

/** Logs the work, and keeps as examples the prompts that had loaded just those projects. */
function confirm(ctx: Context, prompts: Prompted[], outcome: LoggedWork): void {
  addToLog(ctx, outcome);
  const confirmed = prompts.filter(({ loaded }) =>
    loaded.length && loaded.every((id) => outcome.worked.includes(id) && isRoutable(ctx, id))
  );
  addExamples(ctx, confirmed.map(({ prompt, loaded }) => ({ prompt, expect: loaded })));
}

/** A handoff or an edit confirms what had loaded. It never teaches a new route. */
export function observeWork(ctx: Context, outcome: LoggedWork): void {
  const prompts = openPrompts(sessionLog(ctx)).filter(hasSubject);
  if (prompts.length) confirm(ctx, prompts, outcome);
}

/** Whether the choice, so soon and with no work between, can be a comment on this prompt. */
function mayCorrect(ctx: Context, routed: Prompted, later: Prompted[], chosen: string[]): boolean {
  const { loaded, on, at } = routed;
  const had = loaded.length ? loaded : on;
  const changes = had.length !== chosen.length || had.some((id) => !chosen.includes(id));
  const since = ctx.journal.entries.slice(
    ctx.journal.entries.findLastIndex((entry) => entry.request && entry.at <= at) + 1,
  );
  const wentOn = since.some(({ files, covered }) => covered || files && loaded.length) ||
    later.some(({ prompt }) => !OBJECTION.test(prompt));
  return changes && !wentOn && chosen.length + loaded.length > 0 &&
    ctx.now - at < CORRECTION_WINDOW && chosen.every((id) => isRoutable(ctx, id));
}

/** Whether an earlier session had this very prompt, followed at once by the same `/ctx`. */
function happenedBefore(state: string, correction: Correction): boolean {
  const last = new Map<string, LogEntry>();
  return readRecords<LogEntry>(logFile(state)).some((entry) => {
    const previous = last.get(entry.session);
    last.set(entry.session, entry);
    if (!previous || !("worked" in entry) || !("prompt" in previous)) return false;
    if (previous.at === correction.at || entry.at - previous.at >= CORRECTION_WINDOW) return false;
    if (entry.by !== "ctx" || entry.worked.join() !== correction.expect.join()) return false;
    return promptKey(splitWords(previous.prompt)) === promptKey(splitWords(correction.prompt));
  });
}

/**
 * Learns from a `ctx` command. It corrects the prompt before it only if that prompt had evidence
 * for the chosen projects, or if the user confirms by making the same choice again.
 */
export async function observeChoice(ctx: Context, chosen: string[]): Promise<Lesson | undefined> {
  if (!isLogged(ctx)) return undefined;
  const entries = sessionLog(ctx);
  const last = entries.at(-1);
  // A `/ctx` straight after another mends it, or insists on it.
  const again = last !== undefined && "worked" in last && last.by === "ctx";
  const prompts = openPrompts(again ? entries.slice(0, -1) : entries);
  const routed = prompts.findLast(hasSubject);
  if (!routed) return undefined;
  confirm(ctx, prompts.filter(hasSubject), { worked: chosen, by: "ctx" });
  if (!mayCorrect(ctx, routed, prompts.slice(prompts.indexOf(routed) + 1), chosen)) {
    return undefined;
  }

  const { prompt, fired, at } = routed;
  const findings = await readPrompt(ctx, currentTable(ctx), prompt, mayBeTypo);
  const { words, mentions } = findings;
  const instead = fired.map(({ id }) => id).filter((id) => !chosen.includes(id));
  const misfired = mentions.filter(({ id }) => instead.includes(id));
  const rest = subjectWords(words.filter((_, index) => !covers(misfired, index)));
  // A prompt that is only another project's name cannot be about anything else.
  if (!rest.length) return undefined;
  const terms = subjectTerms(words, (word) => !rest.includes(word));
  const correction = { prompt, expect: chosen, instead, key: promptKey(words), terms, at };

  const verdicts = judgeAll(findCandidates(findings), []);
  const hadEvidence = chosen.length > 0 &&
    chosen.every((id) => verdicts.some((one) => one.id === id && one.evidence !== "weak"));
  const taught = hadEvidence || again && last.worked.join() === chosen.join() ||
    chosen.length > 0 && happenedBefore(ctx.places.state, correction);
  if (taught) {
    addCorrections(ctx.places.state, [correction]);
    addExamples(ctx, [correction]);
  }
  return { prompt, taught };
}

/** More than this, some 300 prompts, take too long for a hook, and wait for `tune`. */
const MAX_EXAMPLE_BYTES = 30_000;

/** For each file, the project that it is, or whose folder is the nearest around it. */
function projectsOfFiles(projects: Project[], files: string[]): string[] {
  const nearestFirst = projects.filter(({ path }) => path)
    .sort((a, b) => b.path!.length - a.path!.length);
  const ids = files.flatMap((file) =>
    nearestFirst.find(({ path }) => `${file}/`.startsWith(`${path}/`))?.id ?? []
  );
  return [...new Set(ids)];
}

/** Learns from a turn's handoffs and edits in the vault, while no prompt is waiting. */
export async function learnFromTurn(ctx: Context, edited: string[], ended: boolean): Promise<void> {
  const { journal, catalog, places } = ctx;
  const handedOff = [...new Set(journal.get("handedOff"))];
  journal.set("handedOff", []);
  // The notes have changed, and rebuilding now spares the next prompt.
  if (handedOff.length || edited.length) currentTable(ctx);
  if (!isLogged(ctx)) return;
  const paths = edited.map((file) => withSlashes(file.slice(places.vault!.length + 1)));
  const worked = handedOff.length || !paths.length
    ? handedOff
    : projectsOfFiles(catalog.projects(), paths);
  if (worked.length) {
    observeWork(ctx, { worked, by: handedOff.length ? "handoff" : "edit" });
  }
  if (!ended || !journal.get("taught")) return;
  if ((stat(learnedFile(places.state, "examples.jsonl"))?.size ?? Infinity) > MAX_EXAMPLE_BYTES) {
    return;
  }
  await retrain(ctx);
}
