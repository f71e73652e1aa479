// The words that are only grammar in languages other than English.

import { stopwords as french } from "@orama/stopwords/french";
import { stopwords as german } from "@orama/stopwords/german";
import { stopwords as mandarin } from "@orama/stopwords/mandarin";
import { stopwords as portuguese } from "@orama/stopwords/portuguese";
import { stopwords as russian } from "@orama/stopwords/russian";
import { stopwords as spanish } from "@orama/stopwords/spanish";
import { isInflected, STOP_WORDS } from "../index/terms.ts";
import { lazy } from "../text/collections.ts";
import { fold } from "../text/words.ts";

const folded = (list: string[]): () => Set<string> =>
  lazy(() => new Set(fold(list.join(" ")).split(" ")));

const LATIN_LISTS = [spanish, portuguese, french, german];
const LATIN = LATIN_LISTS.map(folded);
const cyrillic = folded(russian);

/**
 * Those of these folded words that are grammar in the text's language. "War", "hat" and "AI" are on
 * some list too, so a language must have two words in the text, and more than English has.
 */
export function foreignGrammar(all: string[]): string[] {
  const inRussian = all.filter((word) => isInflected(word) && cyrillic().has(word));
  const english = all.filter((word) => STOP_WORDS.has(word)).length;
  // Folding the lists takes time, which most English prompts can be spared.
  const listed = all.filter((word) => LATIN_LISTS.some((list) => list.includes(word)));
  if (listed.length < Math.max(1, english) || listed.every((word) => STOP_WORDS.has(word))) {
    return inRussian;
  }
  const [best = []] = LATIN.map((list) => all.filter((word) => list().has(word)))
    .sort((a, b) => b.length - a.length);
  return best.length > Math.max(1, english) ? [...best, ...inRussian] : inRussian;
}

/** Chinese pronouns and particles, and Japanese and Korean question words. */
const PARTICLES =
  /[为為]?什[么麼]|怎[么麼][样樣]?|[我你他她它][们們]?|[这這那哪][个個些里裡儿]?|是否|[关關][于於]|没有|[的了吗嗎呢吧是何]|무엇|어떻게|언제/g;

/** A single character on the list is also part of many words, as 会 is of 会议. */
const chinese = lazy(() => mandarin.filter(({ length }) => length > 1));

/** A run of an unspaced script, with a space for each character of grammar. */
export function blankGrammar(run: string): string {
  const blank = (found: string): string => " ".repeat(found.length);
  // "要不要" asks "whether", as any verb does around 不.
  return chinese().filter((word) => run.includes(word)).sort((a, b) => b.length - a.length)
    .reduce((text, word) => text.replaceAll(word, blank), run.replace(/(.)不\1/g, blank))
    .replace(PARTICLES, blank);
}
