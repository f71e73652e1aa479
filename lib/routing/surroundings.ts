import {
  isAboutAffairs,
  isBorrowed,
  isEnglishSign,
  isForeignSign,
  isFunctionWord,
  isGeneric,
  isGoingOn,
  isTechnical,
} from "../text/english/word_classes.ts";
import type { Word } from "./words.ts";

/** Points for or against a match, with the reason as `route` gives it. */
export type Sign = [points: number, reason: string];

export function total(signs: Sign[]): number {
  return signs.reduce((sum, [points]) => sum + points, 0);
}

const ASKING =
  /^(?:(?:so|ok|hey|hi|please|quick question|just curious|random question|can you|could you|do you know) )*(?:(?:what|who|why|when|where|which|how)\b(?!(?<=what|where|why) (?:did|has|have)\b)|explain|define|describe|translate|convert|tell me|recommend|is (?:a|an|it)\b|(?:write|give|tell)(?: me)? an? (?:\w+ )?(?:poem|haiku|joke|story|limerick|riddle|synonym))/;

export const GENERAL = "a general question";

/** In these, "I" and "me" stand for anybody. */
const ANYBODY = /\b(?:how (?:do|can|would|should) (?:i|we)|(?:tell|give|show|write|to) me)\b/g;

/** The signs below are those of English. In another language, an English keyword is a borrowed name. */
export function isOtherLanguage(words: Word[]): boolean {
  return words.length > 3 && !words.some(({ text, code }) => code || isTechnical(text)) &&
    words.filter(({ text }) => isEnglishSign(text)).length < words.length / 10 &&
    words.some(({ text }) => isForeignSign(text) || text > "z");
}

/** Whether the prompt sounds like the speaker's own affairs, or like a question about the world. */
export function toneSigns(words: Word[]): Sign[] {
  const text = words.map((word) => word.text).join(" ");
  const personal = /\b(?:i|im|ive|my|me|we|our|let|lets)\b/.test(text.replace(ANYBODY, ""));
  const affairs = words.some(({ text }) => isAboutAffairs(text));
  const signs: Sign[] = [];
  if (personal) signs.push([0.4, "the speaker's own"]);
  if (affairs) signs.push([0.4, "about plans or progress"]);
  if (!personal && !affairs && ASKING.test(text)) signs.push([-1, GENERAL]);
  return signs;
}

/** Signs that the prompt is about programming, leaving out the words that `known` accounts for. */
export function programmingSigns(words: Word[], known: (at: number) => boolean): Sign[] {
  const found = new Map<string, number>();
  words.forEach(({ text, code }, at) => {
    if (known(at)) return;
    if (isTechnical(text)) found.set(text, 0.9);
    else if (code) found.set("code", 0.6);
    else if (isBorrowed(text) && !isGeneric(text) && !isAboutAffairs(text)) found.set(text, 0.3);
  });
  // A long prompt holds some such words by chance.
  const sum = [...found.values()].reduce((a, b) => a + b, 0) * Math.min(1, 20 / words.length);
  return sum
    ? [[-Math.min(2.4, sum), `programming words (${[...found.keys()].slice(0, 3).join(", ")})`]]
    : [];
}

/** What the words next to a mention say: "my budget" is the project, "the error budget" is not. */
export function neighbourSigns(
  words: Word[],
  from: number,
  to: number,
  known: (at: number) => boolean,
): Sign[] {
  const { clause } = words[from]!;
  const at = (index: number): string => words[index]?.clause === clause ? words[index]!.text : "";
  const foreign = (index: number): boolean =>
    /^[a-z]{2}/.test(at(index)) && !known(index) && !isGeneric(at(index)) &&
    !isAboutAffairs(at(index));
  const [before, after] = [at(from - 1), at(to)];
  const signs: Sign[] = [];
  const add = (points: number, reason: string): number => signs.push([points, reason]);
  const owned = ["my", "our"].includes(before) ||
    ["my", "our"].includes(at(from - 2)) && !isFunctionWord(before);
  // In "my personal preference", what is mine is the preference.
  if (owned) add(["my", "our"].includes(before) && !foreign(to) ? 1 : 0.5, '"my" or "our"');
  else if (["i", "we"].includes(before)) add(0.5, "the speaker does it");
  else if (before === "the") { if (after !== "of" && !foreign(to)) add(0.4, '"the"'); }
  else if (["have", "had", "got"].includes(at(from - 2)) && ["i", "we"].includes(at(from - 3))) {
    add(0.5, "the speaker has it");
  } else if (["a", "an", "this", "these", "its", "their"].includes(before)) {
    add(-0.4, `"${before}"`);
  }
  if (["dont", "cant", "wont", "can", "will", "might"].includes(before)) {
    add(-0.5, "used as a verb");
  }
  if (words[from]!.named && !words[from - 1]?.named && !words[to]?.named) add(0.4, "capitalised");
  if (words[from]!.gap === "-" && foreign(from - 1) || words[to]?.gap === "-" && foreign(to)) {
    add(-0.6, "in a compound");
  }
  if (words[from]!.gap === "-" && isFunctionWord(before)) add(-1.2, "in a compound");
  // After an article, or before a noun, a word of no bearing on the project changes the meaning.
  const adjective = /(?:al|ic|ive|ous|ary)$/.test(before);
  if (
    foreign(from - 1) &&
    (adjective || at(from - 2) && (isFunctionWord(at(from - 2)) || words[from - 1]!.named))
  ) {
    add(words[from - 1]!.named && words[from]!.named ? -1.2 : -0.6, `qualified by "${before}"`);
  }
  if (
    foreign(to) &&
    !/(?:ed|ing|ly)$|^(?:came|went|said|sent|told|gave|took|made|broke|fell|won|lost|ran)$/.test(
      after,
    )
  ) {
    add(isTechnical(after) ? -0.7 : -0.4, `qualifies "${after}"`);
  }
  // A phrase of plain words in this frame is mostly an idiom: "in the meantime", "at the end".
  const frame = to - from > 1 && before === "the" &&
    ["in", "at", "on", "by"].includes(at(from - 2));
  if (frame && words.slice(from, to).every(({ text }) => isGeneric(text) || text.length < 5)) {
    add(-2, "as in an idiom");
  }
  if (after === "of" && !["my", "our"].includes(at(to + 1))) add(-0.6, "of something else");
  return signs;
}

/** A prompt such as "yes" or "run the tests", which goes on with whatever is in hand. */
export function isFollowUp(words: Word[]): boolean {
  return words.length < 10 && words.every(({ text }) => isGoingOn(text) || /^\d{1,2}$/.test(text));
}
