import type { Project } from "../../projects/project.ts";
import { isBorrowed, isTechnical } from "../../text/english/word_classes.ts";
import { words } from "../../text/words.ts";
import { isStrong } from "../decide.ts";
import { splitWords } from "../words.ts";
import { subjectWords } from "./corrections.ts";
import type { Routed } from "./records.ts";
import type { Studied } from "./train.ts";

export interface Misfire {
  id: string;
  keyword: string;
  right: number;
  wrong: number;
  example: string;
  /** It does more harm than good, so `--apply` removes it. */
  remove: boolean;
}

export interface NewKeyword {
  id: string;
  keyword: string;
  /** Labelled prompts that missed the project and have the word. */
  missed: number;
}

/** Fewer prompts than this say nothing about a keyword that never fired. */
const ENOUGH_PROMPTS = 50;

const MIN_CASES = 3;
const MAX_ADDITIONS = 5;

/** The keywords that loaded their project for a prompt that was about something else. */
export function misfires(studied: Studied[], projects: Project[]): Misfire[] {
  const tally = new Map<string, Misfire>();
  const keywords = new Map(projects.map(({ id, keywords }) => [id, keywords]));
  const folders = new Map(projects.map(({ id, folder }) => [id, folder]));
  for (const { prompt, expect, verdicts } of studied) {
    for (const { id, what: keyword } of verdicts.filter(isStrong)) {
      if (!keywords.get(id)?.includes(keyword)) continue;
      const key = JSON.stringify([id, keyword]);
      const entry = tally.get(key) ??
        tally.set(key, { id, keyword, right: 0, wrong: 0, example: "", remove: false }).get(key)!;
      // A parent's keyword beside a child's is no mistake.
      if (
        expect.some((wanted) =>
          wanted === id || folders.get(wanted)?.startsWith(`${folders.get(id)}/`)
        )
      ) entry.right++;
      else Object.assign(entry, { wrong: entry.wrong + 1, example: prompt });
      entry.remove = entry.wrong >= MIN_CASES && entry.wrong > entry.right;
    }
  }
  return [...tally.values()].filter(({ wrong, right }) => wrong * 10 > right).sort((a, b) =>
    b.wrong - a.wrong
  );
}

/** For each project, the keywords that no logged or labelled prompt has used. */
export function unusedKeywords(
  studied: Studied[],
  logged: Routed[],
  projects: Project[],
): { id: string; keywords: string[] }[] {
  if (studied.length + logged.length < ENOUGH_PROMPTS) return [];
  const fired = [
    ...studied.flatMap(({ verdicts }) => verdicts),
    ...logged.flatMap(({ fired }) => fired),
  ];
  const used = new Set(fired.map(({ id, what }) => `${id}\n${what}`));
  // Only a prompt's best keyword is logged, so a look at the text has the last word.
  const said = [...studied, ...logged].map(({ prompt }) => prompt).join("\n").toLowerCase();
  return projects.map(({ id, keywords }) => ({
    id,
    keywords: keywords.filter((keyword) =>
      !used.has(`${id}\n${keyword}`) && !said.includes(keyword.toLowerCase())
    ),
  })).filter(({ keywords }) => keywords.length);
}

/** Words that several missed prompts of one project have, and hardly any other prompt. */
export function additions(studied: Studied[], projects: Project[]): NewKeyword[] {
  const uses = new Map<string, Studied[]>();
  for (const example of studied) {
    for (
      const text of new Set(
        subjectWords(splitWords(example.prompt)).filter(({ code }) => !code).map(({ text }) =>
          text
        ),
      )
    ) {
      (uses.get(text) ?? uses.set(text, []).get(text)!).push(example);
    }
  }
  const taken = new Set(
    projects.flatMap(({ keywords }) => keywords.map((keyword) => keyword.toLowerCase())),
  );
  const found: NewKeyword[] = [];
  for (const [keyword, examples] of uses) {
    if (examples.length < MIN_CASES || keyword.length < 3 || /^\d+$|^redacted$/.test(keyword)) {
      continue;
    }
    if (taken.has(keyword) || isBorrowed(keyword) || isTechnical(keyword)) continue;
    for (const id of new Set(examples.slice(0, 3).flatMap(({ expect }) => expect))) {
      const own = examples.filter(({ expect }) => expect.includes(id));
      const missed = own.filter(({ verdicts }) =>
        !verdicts.some((verdict) =>
          verdict.id === id && isStrong(verdict)
        )
      ).length;
      if (missed >= MIN_CASES && own.length >= 0.95 * examples.length) {
        found.push({ id, keyword, missed });
      }
    }
  }
  found.sort((a, b) => b.missed - a.missed);
  return projects.flatMap((project) =>
    found.filter(({ id }) => id === project.id).slice(0, MAX_ADDITIONS)
  );
}

/** The keywords that several projects have, however each spaces or capitalises it. */
export function clashingKeywords(projects: Project[]): { keyword: string; ids: string[] }[] {
  const users = new Map<string, { keyword: string; ids: string[] }>();
  for (const { id, keywords } of projects.filter(({ auto }) => auto)) {
    for (const keyword of keywords) {
      const key = words(keyword).join("") || keyword;
      const entry = users.get(key) ?? users.set(key, { keyword, ids: [] }).get(key)!;
      if (!entry.ids.includes(id)) entry.ids.push(id);
    }
  }
  return [...users.values()].filter(({ ids }) => ids.length > 1);
}
