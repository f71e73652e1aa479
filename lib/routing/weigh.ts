import { isBorrowed, isFunctionWord, isGeneric, isTechnical } from "../english/word_classes.ts";
import type { Echo, Verdict } from "./evidence.ts";
import type { Mention } from "./mentions.ts";
import { isNegated } from "./negation.ts";
import {
  GENERAL,
  isFollowUp,
  isOtherLanguage,
  neighbourSigns,
  programmingSigns,
  type Sign,
  toneSigns,
  total,
} from "./surroundings.ts";
import { ENOUGH, LEAVING, SURE, TELLING } from "./weights.ts";
import type { Word } from "./words.ts";

/** A prompt, and all that was found in it. */
export interface Reading {
  words: Word[];
  mentions: Mention[];
  echoes: Echo[];
  /** Ids of the session's projects. */
  active: string[];
  /** The session works outside the vault. */
  outside: boolean;
  /** One project's folder holds the other's. */
  related(a: string, b: string): boolean;
}

/** Each further mention of a project adds little, and a long prompt must not cost its square. */
const MAX_MENTIONS = 3;

type Span = { from: number; to: number };

const covers = (spans: Span[], at: number): boolean =>
  spans.some(({ from, to }) => from <= at && at < to);

function said({ words }: Reading, { from, to }: Span): string {
  return words.slice(from, to).map(({ text }) => text).join(" ");
}

function explain(start: number, signs: Sign[]): string {
  const parts = signs.map(([points, reason]) =>
    `${points > 0 ? "+" : ""}${points.toFixed(1)} ${reason}`
  );
  return [`worth ${start.toFixed(1)}`, ...parts].join(", ");
}

function judge(base: Pick<Verdict, "id" | "by" | "what">, start: number, signs: Sign[]): Verdict {
  const points = +(start + total(signs)).toFixed(2);
  return { ...base, loads: points >= ENOUGH, points, why: explain(start, signs) };
}

/** The signs that hold for any evidence of this project in this prompt. */
function generalSigns(reading: Reading, id: string, known: (at: number) => boolean): Sign[] {
  const { words, active, related } = reading;
  const signs = [...toneSigns(words), ...programmingSigns(words, known)];
  if (active.length && !active.includes(id)) {
    const asked = words.slice(0, 6).some(({ text }) =>
      ["switch", "switching", "now", "instead", "back"].includes(text)
    );
    const near = active.some((other) => related(id, other));
    if (!asked) {
      signs.push([
        -LEAVING,
        near ? "the session is on a related project" : "the session is on another project",
      ]);
    }
  }
  return signs;
}

/** A path names its project, unless it could as well be a path in some source tree. */
function weighFolder(reading: Reading, mention: Mention): Verdict {
  const { words, outside } = reading;
  const { id, keyword, weight, from, to } = mention;
  let end = to;
  while (words[end] && !words[end]!.gap.includes(" ")) end++;
  const signs: Sign[] = [];
  const nested = /[/\\]$/.test(words[from]!.gap) &&
    !/(?:^|\s|\[)@?\.?[/\\]$/.test(words[from]!.gap);
  const spelled = words[from]!.capital && keyword[0] !== keyword[0]!.toLowerCase();
  if (spelled) signs.push([1, "spelled as the folder is"]);
  if (keyword.includes("/")) signs.push([2, "several folders deep"]);
  if (words[end - 1]!.text === "md" || words[from]!.gap.endsWith("[[")) signs.push([1, "a note"]);
  else if (words[end - 1]!.gap === ".") signs.push([-0.5, "not a note"]);
  if (nested) signs.push([-1, "below another folder"]);
  if (outside) signs.push([-1.5, "outside the vault"]);
  return judge({ id, by: "folder", what: keyword }, weight === SURE ? 1.5 : 1, signs);
}

function weighMention(reading: Reading, mention: Mention, own: Mention[]): Verdict {
  const { words, mentions, outside, related } = reading;
  const { id, keyword, kind, from, to } = mention;
  const base = { id, by: kind, what: keyword };
  const refuse = (why: string): Verdict => ({ ...base, loads: false, points: 0, why });
  if (isNegated(words, from, to)) return { ...refuse("negated"), negated: true };
  if (kind === "folder") return weighFolder(reading, mention);
  let { weight } = mention;
  const pieces = words.slice(from, to);
  // "button down" and "linked in" are ordinary words, unless they are written as a name.
  if (
    pieces.length > mention.length &&
    pieces.slice(1).some(({ gap, named, text }) => gap === " " && !named && text.length > 1)
  ) {
    weight = Math.min(weight, pieces.some(({ text }) => isFunctionWord(text)) ? 0.7 : 3.2);
  }
  if (weight >= SURE) return { ...base, loads: true, points: SURE, why: "distinctive" };
  if (outside && kind !== "name" && weight < 5) {
    return refuse("outside the vault, only a name or a distinctive keyword loads");
  }
  if (isFollowUp(words)) return refuse("a follow-up");
  const echoes = reading.echoes.filter((echo) =>
    echo.ids.includes(id) && !covers(mentions, echo.from) && !covers(mentions, echo.to - 1)
  );
  const known = (at: number): boolean => covers(mentions, at) || covers(echoes, at);
  const neighbours: Sign[] = isOtherLanguage(words)
    ? [[0.5, "in another language"]]
    : neighbourSigns(words, from, to, known);
  const signs = [...neighbours, ...generalSigns(reading, id, known)];
  // A doubt weighs more where nothing at all says that this is the speaker's own affair.
  const impersonal = total(toneSigns(words)) <= 0 && !echoes.length;
  if (impersonal && total(neighbours) < 0) signs.push([-0.5, "nothing of the speaker's own"]);
  if (impersonal && words.some(({ named }, at) => named && !known(at))) {
    signs.push([-0.3, "a name that its notes lack"]);
  }
  if (echoes.length) {
    const support = Math.min(2, echoes.reduce((sum, echo) => sum + echo.weight, 0));
    signs.push([support, `its notes have "${said(reading, echoes[0]!)}"`]);
  }
  const others = own.filter((other) => other.keyword !== keyword && other.from !== from);
  if (others.length) signs.push([1, `with "${others[0]!.keyword}"`]);
  else if (
    mentions.some((other) => other.id !== id && other.from !== from && related(id, other.id))
  ) signs.push([0.8, "with a related project"]);
  if (words.every(({ text }, at) => covers(mentions, at) || isGeneric(text))) {
    signs.push([0.8, "nothing else is named"]);
  }
  if (outside) signs.push([-0.6, "outside the vault"]);
  return judge(base, weight, signs);
}

/** A verdict on each project that the prompt mentions, by its best mention. */
export function weighMentions(reading: Reading): Verdict[] {
  const byProject = new Map<string, Mention[]>();
  for (const mention of reading.mentions) {
    byProject.set(
      mention.id,
      [...byProject.get(mention.id) ?? [], mention].sort((a, b) => b.weight - a.weight).slice(
        0,
        MAX_MENTIONS,
      ),
    );
  }
  const kept = { ...reading, mentions: [...byProject.values()].flat() };
  return [...byProject.values()].map((own) => {
    const verdicts = own.map((mention) => weighMention(kept, mention, own)).sort((a, b) =>
      b.points - a.points
    );
    return verdicts[0]!.loads
      ? verdicts[0]!
      : verdicts.find(({ negated }) => negated) ?? verdicts[0]!;
  });
}

/** A verdict on the project whose notes the prompt echoes most, if any does so tellingly. */
export function weighEchoes(reading: Reading): Verdict | undefined {
  const { words } = reading;
  const unique = reading.echoes.filter(({ ids, from, to }) =>
    ids.length === 1 && !isNegated(words, from, to)
  )
    .sort((a, b) => b.weight - a.weight);
  const sums = new Map<string, Echo[]>();
  for (const echo of unique) {
    const own = sums.get(echo.ids[0]!) ?? sums.set(echo.ids[0]!, []).get(echo.ids[0]!)!;
    if (!covers(own, echo.from) && !covers(own, echo.to - 1) && own.length < 4) own.push(echo);
  }
  const [best, second] = [...sums].filter(([, own]) => own[0]!.weight >= TELLING).map(
    ([id, own]) => {
      const [first, ...rest] = own;
      const definite = ["the", "my", "our"].includes(words[first!.from - 1]?.text ?? "");
      // A question about a private name, or about "the" thing in the notes, is not a general one.
      const specific = words[first!.from]!.named && first!.weight > 2 ||
        definite && first!.to - first!.from > 1;
      const signs = generalSigns(reading, id, (at) => covers(own, at)).filter(([, reason]) =>
        !specific || reason !== GENERAL
      );
      // In a long prompt, some words of any project's notes turn up by chance.
      const more = rest.reduce((sum, { weight }) => sum + weight, 0) *
        Math.min(0.8, 16 / words.length);
      if (more) signs.unshift([more, `also "${said(reading, rest[0]!)}"`]);
      if (definite) signs.push([0.6, "known to the speaker"]);
      const { capital, acronym } = words[first!.from]!;
      if (capital && !acronym && first!.weight > 1.5 && first!.weight < 2) {
        signs.push([1, "written as a name"]);
      }
      if (
        capital && words[first!.to]?.named && words[first!.to]!.gap === " " &&
        !covers(own, first!.to)
      ) signs.push([-1.2, "part of another name"]);
      return judge(
        { id, by: "notes", what: said(reading, first!) },
        first!.weight - (first!.to - first!.from > 1 ? 0.2 : 0.4),
        signs,
      );
    },
  ).sort((a, b) => b.points - a.points);
  if (best?.loads && second?.loads && best.points - second.points < 1) {
    return { ...best, loads: false, why: `the notes of ${second.id} fit as well` };
  }
  return best;
}

/** A pattern's match stands, unless it ends in a programmer's word among others of that kind. */
export function weighPattern(
  reading: Reading,
  id: string,
  source: string,
  from: number,
  to: number,
  ending: string,
): Verdict {
  const { words } = reading;
  const base = { id, by: "pattern" as const, what: source };
  if (to <= from) return { ...base, loads: true, points: 3, why: "matches" };
  if (isNegated(words, from, to)) {
    return { ...base, loads: false, points: 0, why: "negated", negated: true };
  }
  const last = words[to - 1]!;
  const doubtful = last.code || isBorrowed(last.text) || isTechnical(last.text);
  const signs = doubtful
    ? programmingSigns(words, (at) => at === from || at === to - 1 && !last.code)
    : [];
  if (doubtful && /^(?!e?s\b|ing\b|e?d\b)[a-z]/.test(ending)) {
    signs.push([-1, `it ends inside "${last.text}"`]);
  }
  return judge(base, doubtful ? 2.5 : 3, signs);
}
