import { handoffPath, type Project } from "../../config/types.ts";
import { rarity, UNLISTED } from "../../text/english/rarity.ts";
import {
  isAboutAffairs,
  isBorrowed,
  isFamous,
  isFunctionWord,
  isGeneric,
  isTechnical,
} from "../../text/english/word_classes.ts";
import { splitWords, stem, type Word } from "../words.ts";
import type { Term } from "./table.ts";
import { isQuotable } from "../../vault/read_note.ts";

/** Each project keeps its weightiest terms, which bounds the table. */
const MAX_TERMS = 300;

const MAYBE_NAME = 1.7;

/** A term in more projects than this says nothing about any. */
const MAX_SHARERS = 3;

/** The notes that speak for each project. A parent's note that a child lists is the parent's. */
export function noteOwners(projects: Project[]): Map<string, string[]> {
  const folders = new Set(projects.map(({ folder }) => folder));
  const owners = new Map<string, string[]>();
  for (const project of projects) {
    for (const path of new Set([...project.context, handoffPath(project) ?? ""])) {
      const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
      if (!isQuotable(path) || folder !== project.folder && folders.has(folder)) {
        continue;
      }
      owners.set(path, [...owners.get(path) ?? [], project.id]);
    }
  }
  return owners;
}

function weighWord(text: string, named: boolean): number {
  if (isGeneric(text) || isAboutAffairs(text) || text.length < 3 || /^[\d.:]+\w{0,2}$/.test(text)) {
    return 0;
  }
  if (isBorrowed(text)) return 0.3;
  if (isTechnical(text) || isFamous(text)) return 0.8;
  const rare = rarity(text);
  // An unlisted word in lower case may be jargon, or any word of another language.
  if (rare === UNLISTED) return named ? text.length > 3 ? 3.2 : 1.2 : 1.3;
  return (named ? [0.7, 1.4, 2.4, 2.6] : [0.4, 0.7, 1, 1.2])[rare - 1]!;
}

/** Makes a function that gives the terms of a text, with their weights. */
export function termReader(): (text: string) => Map<string, number> {
  const known = new Map<string, number>();
  const weigh = (text: string, named: boolean): number => {
    const key = named ? `${text}!` : text;
    if (!known.has(key)) known.set(key, isFunctionWord(text) ? -1 : weighWord(text, named));
    return known.get(key)!;
  };
  return (text) => {
    const terms = new Map<string, number>();
    const add = (term: string, weight: number): void => {
      if (weight > (terms.get(term) ?? 0)) terms.set(term, +weight.toFixed(1));
    };
    let before: { word: Word; weight: number } | undefined;
    // Headings are often in title case, which would make names of all their words.
    for (const word of splitWords(text.replace(/^#+ .*/gm, (heading) => heading.toLowerCase()))) {
      // An unknown word that opens a sentence may be a name, or only a word that the dictionary lacks.
      const opening = word.capital && !word.named && weigh(word.text, true) > 3;
      const weight = word.code
        ? -1
        : opening
        ? MAYBE_NAME
        : weigh(word.text, word.named && !word.acronym);
      add(stem(word.text), weight);
      if (before && weight >= 0 && before.weight + weight > 0 && [" ", "-"].includes(word.gap)) {
        const pair = 0.7 + 0.8 * (before.weight + weight) +
          (before.word.named && word.named ? 1 : 0);
        add(`${stem(before.word.text)} ${stem(word.text)}`, Math.min(3.2, pair));
      }
      before = weight < 0 ? undefined : { word, weight };
    }
    return terms;
  };
}

/** Merges the projects' terms. One that several use keeps a small weight, as support. */
export function mergeTerms(byProject: Map<string, Map<string, number>>): [string, Term][] {
  const users = new Map<string, number>();
  for (const terms of byProject.values()) {
    for (const term of terms.keys()) users.set(term, (users.get(term) ?? 0) + 1);
  }
  const most = Math.min(MAX_TERMS, Math.ceil(15_000 / byProject.size));
  const merged = new Map<string, Term>();
  for (const [id, terms] of byProject) {
    const kept = [...terms].filter(([term]) => users.get(term)! <= MAX_SHARERS)
      .sort((a, b) => b[1] - a[1]).slice(0, most);
    for (const [term, weight] of kept) {
      const others = merged.get(term)?.slice(1) as string[] | undefined ?? [];
      merged.set(term, [users.get(term)! > 1 ? Math.min(0.5, weight) : weight, ...others, id]);
    }
  }
  return [...merged];
}
