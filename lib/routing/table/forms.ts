import type { Project } from "../../config/types.ts";
import { otherNumber, sourceVerbForms, verbForms } from "../../text/english/inflect.ts";
import { rarity, UNLISTED } from "../../text/english/rarity.ts";
import { isBorrowed, isFamous, isGeneric, isTechnical } from "../../text/english/word_classes.ts";
import { SURE } from "../weights.ts";
import { splitWords } from "../words.ts";
import type { Form } from "./table.ts";

const NUMBERS = "one two three four five six seven eight nine ten".split(" ");

function plainWords(text: string): string[] {
  return splitWords(text).map((word) => word.text);
}

/** How surely one word means the project that chose it, by how often it means something else. */
function weighWord(word: string): number {
  if (isGeneric(word)) return 0.6;
  if (isBorrowed(word)) return 1.2;
  if (/^[\d.:]+s?$/.test(word) || word.length < 2) return 2.4;
  if (isTechnical(word)) return 3.2;
  if (isFamous(word)) return 2.6;
  if (word.length < 3) return 2.6;
  // A long word has fewer senses than a short one that is as common.
  return Math.min(
    SURE,
    [2.1, 2.5, 3.5, SURE, SURE][rarity(word) - 1]! + (word.length > 7 ? 0.4 : 0),
  );
}

const weights = new Map<string, number>();

function wordWeight(word: string): number {
  return weights.get(word) ?? weights.set(word, weighWord(word)).get(word)!;
}

function keywordWeight(words: string[]): number {
  const best = Math.max(...words.map(wordWeight));
  if (words.length === 1) return best;
  return best === SURE || words.some((word) => word > "\u0e00") ? SURE : Math.max(3.4, best + 1.4);
}

/** Each spelling of a keyword, with the weight that it has in that spelling. */
function spellings(words: string[], weight: number): Map<string, number> {
  const found = new Map([[words.join(""), weight]]);
  const add = (index: number, forms: string[], cost: number): void => {
    for (const form of forms) {
      const changed = words.with(index, form);
      const key = changed.join("");
      // A sure keyword's plural may be an everyday word, and a rare form of one is no surer.
      const own = keywordWeight(changed) + (weight - keywordWeight(words));
      const least = Math.min(weight, own);
      if (!found.has(key)) found.set(key, least >= SURE ? SURE : least - cost);
    }
  };
  const last = words.length - 1;
  add(last, otherNumber(words[last]!), 0.1);
  const listed = (word: string): boolean => rarity(word) < UNLISTED;
  if (!last || words.every(listed)) add(last, verbForms(words[last]!), 0.3);
  if (last && words.every(listed)) {
    add(0, [...otherNumber(words[0]!), ...verbForms(words[0]!)], 0.3);
  }
  if (!last) add(0, sourceVerbForms(words[0]!), 0.6);
  return found;
}

/** What a project is called: its id, its name, and the name's parts around a parenthesis. */
function namesOf({ id, name, label }: Project): string[] {
  return [...new Set([name, label, id, ...name.split(/[()]/)].map((part) => part.trim()))].filter(
    Boolean,
  );
}

/** Every form by which a prompt can mention the project, by key. */
export function projectForms(project: Project): [string, Form][] {
  const forms = new Map<string, Form>();
  const keyOf = (text: string): string => plainWords(text).join("");
  const names = namesOf(project).map(keyOf);
  const keywords = project.keywords.map(keyOf);
  const done = new Set<string>();
  for (const keyword of [...project.keywords, ...namesOf(project)]) {
    const words = plainWords(keyword);
    const key = words.join("");
    if (!key || done.has(words.join())) continue;
    done.add(words.join());
    const base = keywordWeight(words);
    // The user chose the keywords to be matched, and the name only to be read.
    const bonus = !keywords.includes(key) ? -1 : names.includes(key) ? 0.5 : 0;
    const ands = /[&+]/.test(keyword) ? [plainWords(keyword.replace(/ ?& ?| \+ /g, " and "))] : [];
    const digits = words.map((word) =>
      NUMBERS.includes(word) ? String(NUMBERS.indexOf(word) + 1) : word
    );
    for (
      const spelled of [
        words,
        ...ands,
        ...words.length > 1 && digits.join() !== words.join() ? [digits] : [],
      ]
    ) {
      for (const [form, weight] of spellings(spelled, base === SURE ? SURE : base + bonus)) {
        const kind = names.includes(form) ? "name" : "keyword";
        if (weight <= (forms.get(form)?.[2] ?? -1)) continue;
        forms.set(form, [project.id, keyword, +weight.toFixed(1), spelled.length, kind]);
      }
    }
  }
  const folders = project.folder?.split("/") ?? [];
  const paths = folders.map((_, from) => folders.slice(from).join("/")).filter(keyOf)
    .map((
      path,
      from,
    ): [string, Form] => [keyOf(path), [project.id, path, from ? 3 : SURE, 0, "folder"]]);
  return [...forms, ...paths];
}

/** The keywords' words that a typo can be traced back to. */
export function mendableWords(project: Project): string[] {
  return [...project.keywords, project.label].flatMap(plainWords)
    .filter((word) => /^[a-z]+$/.test(word) && word.length >= (rarity(word) === UNLISTED ? 5 : 6))
    .flatMap((word) => [word, ...otherNumber(word)]);
}
