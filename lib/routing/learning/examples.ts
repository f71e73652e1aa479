import type { Context } from "../../journal/context.ts";
import { appendPrivate, stat } from "../../platform/files.ts";
import { stem } from "../../text/words.ts";
import { FOREIGN_RARITY, isOtherLanguage, wordRarity } from "../table/word_rarity.ts";
import type { Word } from "../words.ts";
import { type Correction, subjectWords } from "./corrections.ts";
import { type Example, learnedFile, readRecords, writeRecords } from "./records.ts";

const MAX_CORRECTIONS = 500;
const MAX_EXAMPLES = 50_000;
const MAX_BYTES = 12 << 20;

/** The weights of a correction's terms: of a keyword that misfired, the least other, and the most. */
const [MISFIRED, LEAST, MOST] = [0.6, 0.9, 3];

/** Every labelled prompt: imported, confirmed or corrected. Each counts once, with its last label. */
export function readExamples(state: string): Example[] {
  const all = readRecords<Example>(learnedFile(state, "examples.jsonl"));
  return [...new Map(all.map((one) => [one.prompt.toLowerCase(), one])).values()]
    .slice(-MAX_EXAMPLES);
}

export function addExamples(
  { journal, places }: Context,
  examples: Example[],
): void {
  if (!examples.length) return;
  journal.set("taught", true);
  const file = learnedFile(places.state, "examples.jsonl");
  appendPrivate(
    file,
    examples.map(({ prompt, expect }) => `\n${JSON.stringify({ prompt, expect })}`).join(""),
  );
  if ((stat(file)?.size ?? 0) <= MAX_BYTES) return;
  let room = MAX_BYTES / 4;
  const newest = readExamples(places.state).reverse();
  writeRecords(file, newest.filter(({ prompt }) => (room -= prompt.length + 40) > 0).reverse());
}

/** The stems of what a prompt is about. The keywords that misfired weigh next to nothing. */
export function subjectTerms(
  words: Word[],
  misfired: (word: Word) => boolean,
): Correction["terms"] {
  const rarest = isOtherLanguage(words) ? FOREIGN_RARITY : 1;
  return Object.fromEntries(
    subjectWords(words).slice(0, 40).map((word) => [
      stem(word.text),
      misfired(word) ? MISFIRED : Math.max(LEAST, MOST * Math.min(rarest, wordRarity(word.text))),
    ]),
  );
}

export function readCorrections(state: string): Correction[] {
  return readRecords(learnedFile(state, "corrections.jsonl"));
}

/** Stores corrections. Those that hold for their own prompt alone are the first to give way. */
export function addCorrections(state: string, added: Correction[]): void {
  const all = [
    ...new Map([...readCorrections(state), ...added].map((one) => [one.key, one])).values(),
  ];
  const general = ({ terms }: Correction): number => Math.min(1, Object.keys(terms).length);
  writeRecords(
    learnedFile(state, "corrections.jsonl"),
    all.sort((a, b) => general(a) - general(b) || a.at - b.at).slice(-MAX_CORRECTIONS),
  );
}
