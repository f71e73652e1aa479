import { rarity } from "../../text/english/rarity.ts";
import { isBorrowed, isFamous, isTechnical } from "../../text/english/word_classes.ts";
import type { Findings } from "../read_prompt.ts";
import { programmingSigns, toneSigns, total } from "../surroundings.ts";
import { stem, type Word } from "../words.ts";
import { subjectWords } from "./corrections.ts";
import type { Routed } from "./log.ts";

/** A match with fewer points than this only just loaded. */
const NARROW = 2.8;

const DEFINITE = ["the", "my", "our"];

const POINTING = ["it", "that", "this", "these", "those", "again", "here"];

const SMALL_TALK =
  /^(?:(?:ok|okay) )?(?:good (?:morning|afternoon|evening|night)|hello|thanks|thank you|bye|recommend|tell me an?)\b/;

/** The stems of what a prompt is about. The keywords that misfired weigh next to nothing. */
export function subjectTerms(
  { words, mentions }: Findings,
  instead: string[],
): Record<string, number> {
  const misfired = mentions.filter(({ id }) => instead.includes(id)).flatMap(({ from, to }) =>
    words.slice(from, to)
  );
  return Object.fromEntries(
    subjectWords(words).slice(0, 40).map((word) => {
      const { text } = word;
      const everyday = isBorrowed(text) || isTechnical(text) || isFamous(text) || text.length < 4 ||
        /^\d+$/.test(text);
      const weight = everyday ? 0.9 : [1, 1.5, 2, 2.5, 3][rarity(text) - 1]!;
      const topic = DEFINITE.includes(words[words.indexOf(word) - 1]?.text ?? "");
      return [stem(text), misfired.includes(word) ? 0.6 : Math.max(weight, topic ? 1.5 : 0)];
    }),
  );
}

/** The subject words that are not programmers' stock in trade. */
function particular(words: Word[]): Word[] {
  return subjectWords(words).filter(({ text }) =>
    !isBorrowed(text) && !isTechnical(text) && !/^[\u2600-\u27bf\ud800-\udbff]/.test(text)
  );
}

/** Whether a prompt is about something of the user's, and not the world or any code at all. */
function isOwnAffair(words: Word[]): boolean {
  const own = particular(words);
  if (
    !own.length || SMALL_TALK.test(words.map(({ text }) => text).join(" ")) && words.length < 14
  ) return false;
  // "the nightly builds" is a thing that both sides know; "the tallest building" is not.
  const definite = words.some(({ text }, at) => {
    if (text !== "the" || words[at + 1]?.text.endsWith("est")) return false;
    if (at < 3 && ["what", "whats", "who", "explain"].includes(words[0]!.text)) return false;
    return subjectWords(words.slice(at + 1, at + 3)).length === 2 ||
      particular(words.slice(at + 1, at + 4)).some(({ text, named }) => !named && rarity(text) > 2);
  });
  if (definite) return true;
  // "Make it shorter" points back at the conversation, and would mean something else in the next.
  if (words.some(({ text }) => POINTING.includes(text))) return false;
  return total(toneSigns(words)) >= 0 &&
    (own.length > 1 || total(programmingSigns(words, () => false)) > -0.5);
}

/** Whether the keyword that ends at `to` is said to be for something else: "the budget for the fair". */
function isForAnother(words: Word[], to: number): boolean {
  return [to, to + 1].some((at) =>
    ["for", "at", "from", "with", "of"].includes(words[at]?.text ?? "") &&
    DEFINITE.includes(words[at + 1]?.text ?? "") &&
    subjectWords(words.slice(at + 2, at + 4)).length > 0
  );
}

/** How likely a choice of project is to correct the prompt before it, and not to change the subject. */
export type Belief = "likely" | "possible" | "no";

export function judgeCorrection(
  findings: Findings,
  { on, loaded, fired }: Routed,
  chosen: string[],
): Belief {
  const { words, mentions, termMatches } = findings;
  const instead = loaded.filter((id) => !chosen.includes(id));
  const misfired = mentions.filter(({ id }) => instead.includes(id));
  const inKeyword = (at: number): boolean => misfired.some(({ from, to }) => from <= at && at < to);
  const rest = words.filter((_, at) => !inKeyword(at));
  // "draft the newsletter" cannot be about anything else.
  if (!subjectWords(rest).length) return "no";
  const support = (ids: string[]): number =>
    termMatches.filter((termMatch) =>
      !inKeyword(termMatch.from) && termMatch.ids.some((id) => ids.includes(id))
    )
      .reduce((sum, { weight }) => sum + weight, 0) +
    mentions.filter(({ id, from }) => ids.includes(id) && !inKeyword(from)).length;
  const sayIf = (likely: boolean): Belief => likely ? "likely" : "possible";
  const before = support(loaded.length ? instead : on);
  if (support(chosen) >= 1 && support(chosen) > before) return "likely";
  // In a session with a project, a prompt that loads nothing just goes on with it.
  if (!loaded.length) return sayIf(!on.length && isOwnAffair(words));
  const wrong = fired.filter(({ id }) => instead.includes(id));
  const narrow = wrong.every(({ by, points }) => points < NARROW && by !== "notes");
  // Clearing mostly means that the work is done.
  if (!chosen.length) return sayIf(narrow && wrong.every(({ by }) => by === "learned"));
  if (!wrong.length || before >= 1) return "possible";
  return sayIf(
    narrow && particular(rest).length > 0 || misfired.some(({ to }) => isForAnother(words, to)),
  );
}
