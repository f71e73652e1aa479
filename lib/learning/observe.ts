import type { Scene } from "../session/scene.ts";
import { readPrompt } from "../routing/read_prompt.ts";
import { isFollowUp } from "../routing/surroundings.ts";
import { currentTable } from "../routing/table/table.ts";
import { splitWords } from "../routing/words.ts";
import { MINUTE } from "../text/phrases.ts";
import { isCorrection, subjectTerms } from "./believe.ts";
import { type Correction, likeness, promptKey, subjectStems } from "./corrections.ts";
import { addExamples } from "./examples.ts";
import { learnedFile } from "./files.ts";
import { addToLog, isLogged, type LogEntry, logFile, type Routed, type Worked } from "./log.ts";
import { readRecords, writeRecords } from "./records.ts";

const MAX_CORRECTIONS = 500;

/** Past this, `/ctx` is a new subject and no comment on the last prompt. */
const CORRECTION_WINDOW = 10 * MINUTE;

type Prompted = LogEntry & Routed;

/** The session's prompts since it was last known what the user works on, less the follow-ups. */
function openPrompts(entries: LogEntry[], { worked, by }: Worked): Prompted[] {
  // A second `/ctx` straight after the first mends the first.
  const again = by === "ctx" && worked.length > 0 &&
    (entries.at(-1) as Partial<Worked>)?.by === "ctx";
  const before = again ? entries.slice(0, -1) : entries;
  const prompts = before.slice(
    before.findLastIndex((entry) => "worked" in entry) + 1,
  ) as Prompted[];
  return prompts.filter(({ prompt }) => !isFollowUp(splitWords(prompt)));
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
function happenedBefore(scene: Scene, correction: Correction): boolean {
  const last = new Map<string, LogEntry>();
  return readRecords<LogEntry>(logFile(scene)).some((entry) => {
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

/**
 * Logs what the user really worked on, and learns from how that compares with the routing.
 * Returns the correction, if this was one. Only the user's own acts confirm a guess.
 */
export async function observeWork(scene: Scene, outcome: Worked): Promise<Correction | undefined> {
  if (!isLogged(scene)) return undefined;
  const entries = readRecords<LogEntry>(
    logFile(scene),
    `{"session":${JSON.stringify(scene.session.id)},`,
  );
  const prompts = openPrompts(entries, outcome);
  if (!prompts.length) return undefined;
  await addToLog(scene, outcome);
  const { worked } = outcome;
  const confirmed = prompts.filter(({ loaded }) =>
    loaded.length && loaded.every((id) => worked.includes(id))
  );
  addExamples(scene, confirmed.map(({ prompt, loaded }) => ({ prompt, expect: loaded })));
  const routed = suspect(prompts, outcome, scene.now);
  if (!routed) return undefined;
  const findings = await readPrompt(await currentTable(scene), routed.prompt);
  const instead = routed.fired.map(({ id }) => id).filter((id) => !worked.includes(id));
  const key = promptKey(findings.words);
  const correction = {
    prompt: routed.prompt,
    expect: worked,
    instead,
    key,
    terms: subjectTerms(findings, instead),
    at: routed.at,
  };
  const believed = (repeated: boolean): boolean => isCorrection(findings, routed, worked, repeated);
  if (!believed(false) && !(believed(true) && happenedBefore(scene, correction))) return undefined;
  const file = learnedFile(scene, "corrections.jsonl");
  const others = readRecords<Correction>(file).filter((other) => other.key !== key);
  writeRecords(file, [...others, correction].slice(-MAX_CORRECTIONS));
  addExamples(scene, [correction]);
  return correction;
}
