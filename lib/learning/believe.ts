import { rarity } from "../english/rarity.ts";
import { isBorrowed, isFamous, isTechnical } from "../english/word_classes.ts";
import type { Findings } from "../routing/read_prompt.ts";
import { programmingSigns, toneSigns, total } from "../routing/surroundings.ts";
import { stem, type Word } from "../routing/words.ts";
import { subjectWords } from "./corrections.ts";
import type { Routed } from "./log.ts";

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
      return [
        stem(text),
        misfired.includes(word) ? 0.6 : everyday ? 0.9 : [1, 1.5, 2, 2.5, 3][rarity(text) - 1]!,
      ];
    }),
  );
}

/** Whether a prompt is about something of the user's, and not the world or any code at all. */
function isOwnAffair(words: Word[]): boolean {
  // "the nightly builds" is a thing that both sides know; "the tallest building" is not.
  const definite = words.some(({ text }, at) =>
    text === "the" && subjectWords(words.slice(at + 1, at + 3)).length === 2 &&
    !words[at + 1]!.text.endsWith("est") &&
    !(at < 3 && ["what", "whats", "who", "explain"].includes(words[0]!.text))
  );
  if (definite) return true;
  if (total(toneSigns(words)) < 0) return false;
  const particular = subjectWords(words).filter(({ text }) =>
    !isBorrowed(text) && !isTechnical(text)
  );
  return particular.length > 1 ||
    particular.length > 0 && total(programmingSigns(words, () => false)) > -0.5;
}

/**
 * Whether choosing `chosen` right after this prompt corrects its routing, rather than changes the
 * subject. `repeated` says that the user did the same after such a prompt before.
 */
export function isCorrection(
  findings: Findings,
  { on, loaded, fired }: Routed,
  chosen: string[],
  repeated: boolean,
): boolean {
  const { words, mentions, echoes } = findings;
  const instead = loaded.filter((id) => !chosen.includes(id));
  const misfired = mentions.filter(({ id }) => instead.includes(id));
  const inKeyword = (at: number): boolean => misfired.some(({ from, to }) => from <= at && at < to);
  // "draft the newsletter" cannot be about anything else.
  if (!subjectWords(words.filter((_, at) => !inKeyword(at))).length) return false;
  const support = (ids: string[]): number =>
    echoes.filter((echo) => !inKeyword(echo.from) && echo.ids.some((id) => ids.includes(id)))
      .reduce((sum, { weight }) => sum + weight, 0) +
    mentions.filter(({ id, from }) => ids.includes(id) && !inKeyword(from)).length;
  const before = loaded.length ? instead : on;
  if (repeated || support(chosen) >= 0.7 && support(chosen) > support(before)) return true;
  if (loaded.length) {
    const byName = misfired.some(({ kind, weight }) =>
      kind === "folder" || kind === "name" && weight >= 3
    );
    const twice = new Set(misfired.map(({ keyword }) => keyword)).size > 1;
    const guessed = fired.every(({ by }) =>
      by === "learned" || by === "correction" || by === "notes"
    );
    return guessed || !byName && !twice && support(instead) < 0.7;
  }
  // In a session with a project, a prompt that loads nothing just goes on with it.
  return !on.length && isOwnAffair(words);
}
