import { Failure } from "../platform/failure.ts";
import { clip, oneLine } from "../text/phrases.ts";
import { type Entry, itemId, SINCE, wordsOf } from "./note.ts";

/** The one open item that an id, its words, or a part of its words means. Throws otherwise. */
export function findItem(items: Entry[], name: string): Entry {
  const words = wordsOf(name.replace(SINCE, "").replace(/^\s*- \[.\] /, ""));
  const typed = oneLine(name).toLowerCase();
  // "12" must not close "Fix issue 112", nor "port" "Write the report".
  const hasPart = (text: string): boolean =>
    text.split(typed).some((before, at, parts) =>
      at + 1 < parts.length && !/[a-z\d]$/.test(before) && !/^[a-z\d]/.test(parts[at + 1]!)
    );
  const tests: ((item: Entry) => boolean)[] = [
    (item) => itemId(item) === words,
    ({ text }) => wordsOf(text) === words,
    ({ text }) => typed !== "" && hasPart(text.toLowerCase()),
  ];
  const failed = `Cannot resolve "${clip(name, 80)}"`;
  for (const test of tests) {
    const found = items.filter(test);
    if (found.length === 1) return found[0]!;
    if (!found.length) continue;
    const choices = found.slice(0, 5).map((item) => `${itemId(item)} (${clip(item.text, 50)})`);
    throw new Failure(`${failed}: it is ambiguous between ${choices.join(", ")}. Give one id.`);
  }
  throw new Failure(`${failed}: no open item matches. \`ctxhook handoff --show\` lists them.`);
}
