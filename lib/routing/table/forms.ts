import type { Project } from "../../config/types.ts";
import { isGeneric } from "../../text/english/word_classes.ts";
import { isUnspaced } from "../../text/words.ts";
import { splitWords, type Word } from "../words.ts";
import { type Form, STEMS } from "./table.ts";
import { isDistinctive, isKnownWord, otherNumber, RARITY_STEP, wordRarity } from "./word_rarity.ts";

const NUMBERS = "one two three four five six seven eight nine ten".split(" ");

/** Where a word begins inside another. */
const HUMP = /(?<=[A-Za-z][a-z])(?=[A-Z][a-z]{2})/g;

const textsOf = (words: Word[]): string[] => words.map(({ text }) => text);

export function spellingKey(text: string): string {
  return textsOf(splitWords(text)).join("");
}

/** A phrase is ordinary only as far as each of its words is. */
function rarityOf(words: string[]): number {
  return +(1 - words.reduce((common, word) => common * (1 - wordRarity(word)), 1)).toFixed(2);
}

/** The ways to write a keyword: as it is, with "and" for "&", in digits, and in the other number. */
function spellings(keyword: string): string[][] {
  const words = textsOf(splitWords(keyword));
  const ways = [words, textsOf(splitWords(keyword.replace(/ ?& ?| \+ /g, " and ")))];
  if (words.length > 1) ways.push(words.map((word) => String(NUMBERS.indexOf(word) + 1 || word)));
  return [...ways, ...ways.flatMap((way) => otherNumber(way.at(-1)!).map((n) => way.with(-1, n)))];
}

/** What a project is called: its name, label and id, and the name's parts around a parenthesis. */
function namesOf({ id, name, label }: Project): string[] {
  return [...new Set([name, label, id, ...name.split(/[()]/)].map((part) => part.trim()))]
    .filter(spellingKey);
}

/** The words of a name, with those of "MyFuelPortal" apart. */
function nameWords(name: string): string[] {
  const apart = name.replace(HUMP, " ");
  return textsOf(splitWords(apart)).filter((word) => !isGeneric(word) && !/^\d+$/.test(word));
}

function wholeForms({ id }: Project, keyword: string, kind: Form["kind"]): [string, Form][] {
  const words = splitWords(keyword);
  const written = textsOf(words);
  // "MyFuelPortal" may be typed as three words.
  const hidden = keyword.match(HUMP)?.length ?? 0;
  const form = (way: string[]): Form => ({
    id,
    keyword,
    kind,
    // The plural of a rare word may be a common one.
    rarity: Math.min(rarityOf(written), rarityOf(way)),
    distinctive: written.some(isDistinctive) && way.some(isDistinctive) ||
      written.length > 2 && written.every(isUnspaced),
    length: way.length + hidden,
    share: 1,
  });
  const forms = spellings(keyword).map((way): [string, Form] => [way.join(""), form(way)]);
  if (written.every(isKnownWord)) {
    // "fitness" has the stem of "fits", so a match by the stem alone is worth less than that word.
    const roots = words.map(({ text, stem }) => [stem, `${stem}e`].find(isKnownWord) ?? text);
    const inflected = form(roots);
    if (words.length === 1) {
      inflected.rarity = Math.max(0, +(inflected.rarity - RARITY_STEP).toFixed(2));
    }
    forms.push([STEMS + words.map(({ stem }) => stem).join(" "), inflected]);
  } else if (/^[a-z]{5,}$/.test(keyword)) {
    // The stem of a name would collide with other words, but a name can be made a verb.
    const verb = [`${keyword.replace(/e$/, "")}ing`];
    forms.push([verb[0]!, form(verb)]);
  }
  return forms;
}

/** People shorten a name to a word or two of it. A word that other projects use says less. */
function partForms(project: Project, users: (word: string) => number): [string, Form][] {
  const { id, name } = project;
  const words = nameWords(name);
  const total = words.reduce((sum, word) => sum + wordRarity(word), 0);
  const parts = [
    ...words.map((word) => [word]),
    ...words.slice(1).map((word, at) => [words[at]!, word]),
  ];
  return parts.filter((part) => part.length > 1 || part[0]!.length > 2).map((part) => {
    const sharers = Math.min(...part.map((word) => users(word)));
    const share = part.reduce((sum, word) => sum + wordRarity(word), 0) / total;
    return [part.join(""), {
      id,
      keyword: part.join(" "),
      kind: "part",
      rarity: +(rarityOf(part) / sharers).toFixed(2),
      distinctive: sharers === 1 && part.some(isDistinctive),
      length: part.length,
      share: +share.toFixed(2),
    }];
  });
}

/** The project's path, and each ending of it that still has two folders. */
function folderForms({ id, path, folder }: Project): [string, Form][] {
  const parts = (folder ?? path?.replace(/\.md$/i, ""))?.split("/") ?? [];
  return parts.map((_, from) => parts.slice(from).join("/")).filter(spellingKey).map((keyword) => {
    const distinctive = keyword.includes("/") || textsOf(splitWords(keyword)).some(isDistinctive);
    const form: Form = { id, keyword, kind: "folder", rarity: 1, distinctive, length: 0, share: 1 };
    return [spellingKey(keyword), form];
  });
}

/** A word in more names than this points to none of them. */
const MAX_SHARERS = 6;

/** Every form by which a prompt can mention one of the projects, with its key. */
export function allForms(
  projects: Project[],
  plainUsers: (word: string) => string[],
): [string, Form][] {
  const namers = new Map<string, number>();
  for (const word of projects.flatMap(({ name }) => [...new Set(nameWords(name))])) {
    namers.set(word, (namers.get(word) ?? 0) + 1);
  }
  const wholes = projects.flatMap((project) => {
    const names = namesOf(project);
    const nameKeys = names.map(spellingKey);
    const forms = [...names, ...project.keywords.filter(spellingKey)].flatMap((keyword) =>
      wholeForms(project, keyword, nameKeys.includes(spellingKey(keyword)) ? "name" : "keyword")
    );
    // Of the forms with one key, the first is the closest to what the user wrote.
    return [...new Map(forms.reverse())];
  });
  const taken = new Set(wholes.map(([key]) => key));
  const parts = projects.flatMap((project) => {
    const users = (word: string): number =>
      namers.get(word)! +
      Math.min(1, plainUsers(word).filter((id) => id !== project.id).length / 2);
    return [...new Map(partForms(project, users))];
  }).filter(([key, { keyword }]) =>
    !taken.has(key) && keyword.split(" ").some((word) => namers.get(word)! <= MAX_SHARERS)
  );
  return [...wholes, ...parts, ...projects.flatMap(folderForms)];
}

/** The words of the project's keywords and name that a typo can be traced back to. */
export function mendableWords({ keywords, name, label }: Project): string[] {
  return [...keywords, name, label].flatMap((keyword) => {
    const words = textsOf(splitWords(keyword));
    return [...words, ...otherNumber(words.at(-1) ?? "")];
  }).filter((word) => /^[a-z][a-z\d]{2,}$/.test(word));
}
