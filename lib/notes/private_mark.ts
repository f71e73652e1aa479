// The one reading of the private mark. It needs no YAML library, so a prompt can afford it.

import { blankCode } from "./literals.ts";
import { cutFrontmatter } from "./text.ts";

/** "doubtful" counts as marked too. `doctor` names those notes. */
export type Mark = "marked" | "doubtful" | undefined;

/** Any other value counts as true, so that a misspelt one shows nothing. */
const FALSE = /^(["']?)(?:false|no|off|0|null|~|)\1$/;
/** The key at any depth, also in JSON, and the value on its line or the next. */
const KEY = /(?:^|[{,])[ \t-]*["']?private["']?[ \t]*:+[ \t]*(?:\n[ \t]+|\n(?=- ))?(.*)/gm;
/** Dataview and Logseq write `private:: true`, on a line of its own or in brackets. */
const FIELD = /(?:^[ \t>*_-]*|[[(])private[*_]*::[ \t]*([^\])\n]*)/gm;

function saysTrue(text: string, pattern: RegExp): boolean {
  return [...text.matchAll(pattern)].some(([, value]) =>
    !FALSE.test(value!.split(/[,}#]/, 1)[0]!.trim())
  );
}

/** Whether each use of the word lies in a property that is whole, as in `tags: [private]`. */
function isOnlyMentioned(yaml: string): boolean {
  const count = (text: string, signs: RegExp): number => text.match(signs)?.length ?? 0;
  return yaml.split(/\n(?=[^\s#\]}-])/).filter((entry) => entry.includes("private"))
    .every((entry) => {
      const value = /^[^\n:]+:(\s[^]*)/.exec(entry)?.[1];
      if (value === undefined) return /^(?:#.*(?:\n|$))+$|^\s*\{[^]*\}\s*$/.test(entry);
      // The key's own value is judged whole: it may go on after a comma, or below a comment.
      if (/^["']?private["']?\s*:/.test(entry)) {
        return FALSE.test(value.replace(/[ \t\n]#[^\n]*/g, "").trim());
      }
      return !/^\s*[[{]/.test(value) || count(value, /[[{]/g) === count(value, /[\]}]/g);
    });
}

export function privateMark(given: string): Mark {
  // This is how a note that was saved as UTF-16 reads.
  const text = given.startsWith("\ufffd\ufffd") ? given.slice(2).replaceAll("\0", "") : given;
  if (!/private/i.test(text)) return undefined;
  const { yaml, closed, body } = cutFrontmatter(text.toLowerCase());
  if (body.includes("::") && saysTrue(blankCode(body).replace(/`[^`\n]*`/g, ""), FIELD)) {
    return "marked";
  }
  if (!yaml.includes("private")) return undefined;
  if (saysTrue(yaml, KEY)) return /^["']?private\b/m.test(yaml) ? "marked" : "doubtful";
  return closed && isOnlyMentioned(yaml) ? undefined : "doubtful";
}

export function isPrivate(text: string): boolean {
  return privateMark(text) !== undefined;
}
