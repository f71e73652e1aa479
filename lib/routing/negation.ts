import type { Word } from "./words.ts";

/** Each of these ends the words before a mention that the speaker is turning away from. */
const refusals = (): RegExp =>
  new RegExp(
    ` (?:${
      [
        "(?<!why |did |do |does |have |has |should |can |could |will |would |to )(?:not|isnt|neither|nor)(?: (?:really|even|actually|just yet))?(?: (?:for|about|on|in|part of|related to|(?:asking|talking|thinking) about|working on|doing)|(?= (?:the|my|our|a|that) )|(?= $))",
        "(?:dont|do not|didnt|no need to|without|(?<!cant |cannot |not |never )stop)(?: (?:want|need) to)? (?:load|loading|need|want|mean|touch|touching|open|bring up|pull in|pull up|include|mention|mentioning|use|care about|worry about|bother with|talk about|talking about|think about|thinking about|work on|working on)",
        "nothing (?:to do with|about)|unrelated to|no (?:relation|connection) to|separate from|apart from|other than|aside from|except(?: for)?|instead of|rather than",
        "never ?mind|(?<=^ | (?:ok|okay|that|had|right|so) )enough(?: (?:about|of|with|on))?|(?:switch(?:ing)?|mov(?:e|ing) on|away|a break) from",
        "(?<=^ | (?:ok|okay|actually|and|but|so|let|lets|just|please|now|wait|no|can) )(?:forget(?: about)?|ignore|disregard|scratch|no more)",
      ].join("|")
    })(?: (?:the|my|our|a|an|any|all|that|this|of|whole|more))* $`,
  );

/** These also say what to do with the project itself, so they count only when more follows. */
const SETTING_ASIDE =
  /(?:^| )(?:(?:i|im|we)(?: am| are)? )?(?:skip|drop|park|shelve|pause|leave|(?:done|finished) with)(?: (?:the|my|our|that|this))? $/;

const WAITING =
  /^(?: (?:stuff|work|thing|project|notes))?(?: (?:can|will have to|has to) wait| aside| for later| is not what| isnt what| out of (?:it|this)| alone| another (?:day|time))/;

/** One of these is near every refusal, so a prompt without them compiles none of the patterns. */
const CUES =
  " not no nor neither isnt dont didnt without stop nothing unrelated from than except instead never " +
  "nevermind enough forget ignore disregard scratch skip drop park shelve pause leave done finished wait aside " +
  "later out alone another ";

function clauseText(words: Word[], clause: number): string {
  return words.filter((word) => word.clause === clause).map(({ text }) => ` ${text}`).join("");
}

/** Whether the speaker turns away from these words, as in "not the newsletter, the blog". */
export function isNegated(words: Word[], from: number, to: number): boolean {
  if (!words.slice(Math.max(0, from - 12), to + 6).some(({ text }) => CUES.includes(` ${text} `))) {
    return false;
  }
  const { clause } = words[from]!;
  const after = clauseText(words.slice(to, to + 6), clause);
  if (WAITING.test(after)) return true;
  const before = `${clauseText(words.slice(Math.max(0, from - 12), from), clause)} `;
  if (
    before === " no " &&
    /^(?: stuff| talk| work)?(?: today| tonight| please| for now| right now| this time|$)/.test(
      after,
    )
  ) return true;
  // "not the blog or the podcast" refuses both.
  const first = before.replace(/(?<= )(?:(?!the |my )\w+ ){1,2}(?:or|nor) (?:the |my )?$/, "");
  const bare = / (?:not|isnt) $/.test(first) && words[from]!.text.endsWith("ing") &&
    first.length > 5;
  if (!bare && refusals().test(first)) return true;
  // In "leave the podcast intro as it is", it is not the podcast that is left.
  if (
    !/^(?: (?:stuff|work|thing|project|notes))?(?: for (?:now|today)| today)?(?:$| and)/.test(after)
  ) return false;
  const next = words.slice(to, to + 8).find((word) =>
    word.clause !== clause || word.text === "and"
  );
  const opening = before.replace(/^ (?:ok|okay|let|lets|just|actually)(?= )/, "");
  return next !== undefined && opening.search(SETTING_ASIDE) === 0;
}
