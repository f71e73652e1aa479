import { isFunctionWord, isGeneric } from "../text/english/word_classes.ts";
import type { Verdict } from "./evidence.ts";
import type { Mention } from "./mentions.ts";
import { isNegated } from "./negation.ts";
import {
  isFollowUp,
  isOtherLanguage,
  neighbourSigns,
  type Sign,
  toneSigns,
  total,
} from "./surroundings.ts";
import { SURE } from "./weights.ts";
import { covers, generalSigns, judge, type Reading, said } from "./judge.ts";

/** Each further mention of a project adds little, and a long prompt must not cost its square. */
const MAX_MENTIONS = 3;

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
  const termMatches = reading.termMatches.filter((termMatch) =>
    termMatch.ids.includes(id) && !covers(mentions, termMatch.from) &&
    !covers(mentions, termMatch.to - 1)
  );
  const known = (at: number): boolean => covers(mentions, at) || covers(termMatches, at);
  const neighbours: Sign[] = isOtherLanguage(words)
    ? [[0.5, "in another language"]]
    : neighbourSigns(words, from, to, known);
  const signs = [...neighbours, ...generalSigns(reading, id, known)];
  // A doubt weighs more where nothing at all says that this is the speaker's own affair.
  const impersonal = total(toneSigns(words)) <= 0 && !termMatches.length;
  if (impersonal && total(neighbours) < 0) signs.push([-0.5, "nothing of the speaker's own"]);
  if (impersonal && words.some(({ named }, at) => named && !known(at))) {
    signs.push([-0.3, "a name that its notes lack"]);
  }
  if (termMatches.length) {
    const support = Math.min(2, termMatches.reduce((sum, termMatch) => sum + termMatch.weight, 0));
    signs.push([support, `its notes have "${said(reading, termMatches[0]!)}"`]);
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
    const own = [...byProject.get(mention.id) ?? [], mention].sort((a, b) => b.weight - a.weight);
    byProject.set(mention.id, own.slice(0, MAX_MENTIONS));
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
