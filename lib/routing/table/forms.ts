import { isInflected, stemOf } from "../../index/terms.ts";
import type { Project } from "../../projects/project.ts";
import { sum } from "../../text/collections.ts";
import { isFunctionWord, isGeneric } from "../../text/english/word_classes.ts";
import { isUnspaced } from "../../text/words.ts";
import { splitWords, type Word } from "../words.ts";
import { type Form, STEMS } from "./table.ts";
import type { Vocabulary } from "./vocabulary.ts";
import {
  FOREIGN_RARITY,
  isDistinctive,
  isKnownWord,
  isOtherLanguage,
  otherNumber,
  RARITY_STEP,
  wordRarity,
} from "./word_rarity.ts";

const NUMBERS = "one two three four five six seven eight nine ten".split(" ");

/** Where a word begins inside another. */
const HUMP = /(?<=[A-Za-z][a-z])(?=[A-Z][a-z]{2})/g;

/** A part of more names than this points to none of them. */
const MAX_SHARERS = 6;

const MAX_NAME_WORDS = 12;

const textsOf = (words: Word[]): string[] => words.map(({ text }) => text);

export function spellingKey(text: string): string {
  return textsOf(splitWords(text)).join("");
}

/** A phrase is ordinary only as far as each of its words is. In one, even filler tells a little. */
function rarityOf(words: string[], most = 1): number {
  const least = words.length > 1 ? RARITY_STEP : 0;
  const common = words.reduce(
    (all, word) => all * (1 - Math.max(least, Math.min(most, wordRarity(word)))),
    1,
  );
  return +(1 - common).toFixed(2);
}

/** The ways to write a keyword: as it is, with "and" for "&", in digits, and in the other number. */
function spellings(keyword: string): string[][] {
  const words = textsOf(splitWords(keyword));
  const ways = [words, textsOf(splitWords(keyword.replace(/ ?& ?| \+ /g, " and ")))];
  if (words.length > 1) ways.push(words.map((word) => String(NUMBERS.indexOf(word) + 1 || word)));
  return [...ways, ...ways.flatMap((way) => otherNumber(way.at(-1)!).map((n) => way.with(-1, n)))];
}

function isEverydayWord(text: string): boolean {
  const words = textsOf(splitWords(text));
  return words.length === 1 && !isDistinctive(words[0]!);
}

/** What a project is called: its name, label and id, and the name's parts around a parenthesis. */
function namesOf({ id, name, label, listsKeywords }: Project): string[] {
  // An id stays for life, so keywords are the only way to be rid of an everyday one.
  const isEveryday = listsKeywords && isEverydayWord(id);
  return [
    ...new Set(
      [name, label, isEveryday ? "" : id, ...name.split(/[()]/)].map((part) => part.trim()),
    ),
  ]
    .filter(spellingKey);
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
    const roots = written.map((word) =>
      [stemOf(word), `${stemOf(word)}e`].find(isKnownWord) ?? word
    );
    const inflected = form(roots);
    if (words.length === 1) {
      inflected.rarity = Math.max(0, +(inflected.rarity - RARITY_STEP).toFixed(2));
    }
    forms.push([STEMS + written.map(stemOf).join(" "), inflected]);
  } else if (written.some(isInflected)) {
    // These languages inflect names too. One word's stem alone is only worth an offer.
    const alone = written.length === 1 && { rarity: FOREIGN_RARITY, distinctive: false };
    forms.push([STEMS + written.map(stemOf).join(" "), { ...form(written), ...alone }]);
  } else if (/^[a-z]{5,}$/.test(keyword)) {
    // The stem of a name would collide with other words, but a name can be made a verb.
    const verb = [`${keyword.replace(/e$/, "")}ing`];
    forms.push([verb[0]!, form(verb)]);
  }
  return forms;
}

/** People shorten a name to a run of its words. Each run comes with its share of the name. */
function partsOf(name: string): Map<string, { words: string[]; share: number }> {
  const all = textsOf(splitWords(name.replace(HUMP, " "))).slice(0, MAX_NAME_WORDS);
  const size = (words: string[]): number =>
    sum(words.map((word) => isFunctionWord(word) ? 0 : 0.5 + wordRarity(word)));
  const runs = all.flatMap((_, from) =>
    all.slice(from).map((_, at) => all.slice(from, from + at + 1))
  );
  const telling = runs.filter((run) =>
    !isFunctionWord(run[0]!) && !isFunctionWord(run.at(-1)!) &&
    run.some((word) => !isGeneric(word) && !/^\d+$/.test(word)) &&
    (run.length > 1 || run[0]!.length > 2)
  );
  return new Map(
    telling.map((words) => [words.join(""), { words, share: size(words) / size(all) }]),
  );
}

/** A part says less the more names have it, and a word less if other projects' notes use it. */
function partForms(
  projects: Project[],
  { plainUsers, isForeignWord }: Vocabulary,
): [string, Form][] {
  const parts = projects.flatMap(({ id, name, listsKeywords }) => {
    const foreign = isOtherLanguage(splitWords(name.toLowerCase()));
    return [...partsOf(name)].map(([key, part]) => {
      const isPlain = part.words.length === 1 && isForeignWord(key);
      return {
        id,
        key,
        foreign,
        needsSupport: listsKeywords || isPlain,
        ...part,
      };
    });
  });
  return [...Map.groupBy(parts, ({ key }) => key).values()].flatMap((sharers) =>
    sharers.length > MAX_SHARERS
      ? []
      : sharers.map(({ id, key, foreign, words, share, needsSupport }): [string, Form] => {
        const others = words.length > 1 ? [] : plainUsers(key).filter((other) => other !== id);
        const users = sharers.length + Math.min(1, others.length / 2);
        return [key, {
          id,
          keyword: words.join(" "),
          kind: "part",
          rarity: +(rarityOf(words, foreign ? FOREIGN_RARITY : 1) / users).toFixed(2),
          distinctive: users === 1 && !foreign && words.some(isDistinctive),
          length: words.length,
          share: +(share / sharers.length).toFixed(2),
          needsSupport,
        }];
      })
  );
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

/** Every form by which a prompt can mention one of the projects, with its key. */
export function allForms(
  projects: Project[],
  vocabulary: Vocabulary,
): [string, Form][] {
  const wholes = projects.flatMap((project) => {
    const names = namesOf(project);
    const nameKeys = names.map(spellingKey);
    const forms = [...names, ...project.keywords.filter(spellingKey)].flatMap((keyword) =>
      wholeForms(project, keyword, nameKeys.includes(spellingKey(keyword)) ? "name" : "keyword")
    );
    const listed = project.listsKeywords ? project.keywords.map(spellingKey) : [];
    for (const [, form] of forms) {
      const [word, second] = textsOf(splitWords(form.keyword));
      // The dictionary would take an everyday word of another language for a coined name.
      if (second || listed.includes(word!) || !vocabulary.isForeignWord(word!)) continue;
      Object.assign(form, { rarity: FOREIGN_RARITY, distinctive: false, needsSupport: true });
    }
    // Of the forms with one key, the first is the closest to what the user wrote.
    return [...new Map(forms.reverse())];
  });
  const taken = new Set(wholes.map(([key]) => key));
  const parts = partForms(projects, vocabulary)
    .filter(([key]) => !taken.has(key));
  return [...wholes, ...parts, ...projects.flatMap(folderForms)];
}

/** The words of the project's keywords and name that a typo can be traced back to. */
export function mendableWords({ keywords, name, label }: Project): string[] {
  return [...keywords, name, label].flatMap((keyword) => {
    const words = textsOf(splitWords(keyword));
    return [...words, ...otherNumber(words.at(-1) ?? "")];
  }).filter((word) => /^[a-z][a-z\d]{2,}$/.test(word));
}

/** Says which of a project's names and keywords could come up in a prompt about anything. */
export function everydayWarning(project: Project): string | undefined {
  const everyday = [...project.keywords, ...namesOf(project)].filter(isEverydayWord);
  const quoted = [...new Set(everyday.map((word) => `"${word.toLowerCase()}"`))].join(", ");
  return quoted
    ? `${project.id} may load by mistake on an everyday word: ${quoted}. A phrase is safer as a name or keyword.`
    : undefined;
}
