import { rarity, UNLISTED } from "./rarity.ts";

function plural(word: string): string {
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(?:s|x|z|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}

function isWord(word: string): boolean {
  return rarity(word) < UNLISTED;
}

/** The word in the other grammatical number. */
export function otherNumber(word: string): string[] {
  if (!/[a-z\d]$/.test(word) || /^\d+$/.test(word)) return [];
  if (!/[^su]s$/.test(word)) return [plural(word)];
  const singulars = [
    word.replace(/ies$/, "y"),
    word.replace(/(s|x|z|ch|sh)es$/, "$1"),
    word.slice(0, -1),
  ]
    .filter((form) => form !== word && form.length > 2);
  // "news" and "physics" have no singular that means the same.
  if (/(?:^news|ics)$/.test(word)) return [];
  return [singulars.find(isWord) ?? singulars.at(-1)].filter((form) => form !== undefined);
}

/** The word's forms as a verb, and the verb's own forms if the word is one of them. */
export function verbForms(word: string): string[] {
  if (!/^[a-z]{3,}$/.test(word)) return [];
  // A name may be made a verb, as "podcasting" is, but hardly in any other form.
  if (!isWord(word)) {
    return [`${word.replace(/e$/, "")}ing`, ...word.length < 5 ? [`${word}${word.at(-1)}ing`] : []];
  }
  const root = word.replace(/(?:ing|ed)$/, "");
  const base = root === word || root.length < 3
    ? word.replace(/([^s])s$/, "$1")
    : [/(.)\1$/.test(root) && root.slice(0, -1), `${root}e`, root].find((form) =>
      form && isWord(form)
    ) || word;
  const roots = [base.replace(/e$/, "")];
  if (/[^aeiou][aeiou][bdglmnprt]$/.test(base)) roots.push(base + base.at(-1));
  return [base, plural(base), ...roots.flatMap((start) => [`${start}ing`, `${start}ed`])];
}

const NOUN_ENDINGS: [RegExp, string][] = [
  [/(?<=[st])ion$/, "e"],
  [/(?<=[st])ion$/, ""],
  [/ment$/, ""],
  [/(?<=s)al$/, "e"],
  [/er$/, ""],
];

/** The forms of the verb that a long noun is made from: "renovation" gives "renovating". */
export function sourceVerbForms(noun: string): string[] {
  const verb = NOUN_ENDINGS.filter(([ending]) => ending.test(noun)).map(([ending, rest]) =>
    noun.replace(ending, rest)
  )
    .find((form) => form.length > 5 && isWord(form));
  return verb ? verbForms(verb) : [];
}
