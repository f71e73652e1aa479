// What the wording of a text says of whether it asks for something from the notes. Most prompts
// are instructions about the work at hand, and this tells so without the index.

import { isUnspaced } from "../../text/words.ts";
import { isPromptWord } from "./prompt_words.ts";
import type { Query, QueryTerm } from "./query.ts";

/** A question mark, or a word that asks, since people often leave the mark out. */
const QUESTION =
  /[?？¿]|^(?:is|are|does|did|can|should|define|who|whose|when|where|whats|o que|onde|wann|warum|wie|pourquoi|quel+es?) |\b(?:what|which|why|how|qué|cu[aá]l|cómo|dónde|quién|cuán)|(?:^| )(?:что|как[а-я]{0,3}|где|когда|кто|почему|зачем|сколько|ч[её]м|чего|ли) |[什怎][么麼]|哪|谁|多少|何|なぜ|どこ|どう|いつ|だっけ|무엇|어떻게|언제|어디|[吗呢か까]。?$/;
const REMIND =
  /\b(?:(?:can|could|do|did) you |please )?(?:remind me|remember (?=wh|how)|recall|tell me)/;
const PAST = /\b(?:did (?:i|we)|was|were|had|again\?|my notes?|(?:i|we) (?:\w+ed|wrote|said))\b/;
/** It tells the agent what to do, or points at what is on the screen. */
const REQUEST =
  /\b(?:you|your|this|these|please|let'?s|here|above|now|just|por favor|esto|bitte)\b|(?:^| )(?:пожалуйста|давай|ты |эт[оуи]т? )|请|帮我/;
const CODE = /[`{}@\n]|\w\.[a-z]{2,4}\b|\w[/_]\w/;
/** It answers the agent, or has several sentences. */
const REPLY = /^(?:ok|okay|yes|no|great|awesome|thanks|so|and|but|also|wait)\b|[.?!] +\S/;

export interface Wording {
  /** Each is 1 if the text has that sign. */
  question: number;
  past: number;
  request: number;
  code: number;
  reply: number;
  /** How many of its words are common in prompts to agents. */
  promptWords: number;
  /** The logarithms of the counts of its other content words, and of all its terms. */
  ownWords: number;
  textLength: number;
}

/** In an unspaced script, a word makes about two terms. */
export function countWords(terms: QueryTerm[]): number {
  return terms.reduce((sum, { word }) => sum + (isUnspaced(word) ? 0.5 : 1), 0);
}

export function wordingOf({ text, terms }: Query): Wording {
  const lower = text.trim().toLowerCase();
  // "Can you remind me" asks about the past, and is no request for work.
  const rest = lower.replace(REMIND, "");
  const content = terms.filter(({ weak }) => !weak);
  const promptWords = content.filter(isPromptWord).length;
  return {
    question: +(rest !== lower || QUESTION.test(rest)),
    past: +(rest !== lower || PAST.test(rest)),
    request: +REQUEST.test(rest),
    code: +CODE.test(rest),
    reply: +REPLY.test(rest),
    promptWords,
    ownWords: Math.log(1 + countWords(content) - promptWords),
    textLength: Math.log(
      1 + countWords(terms.filter(({ weak, word }) => !weak || !isUnspaced(word))),
    ),
  };
}
