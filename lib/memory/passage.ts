import { oneLine } from "../text/phrases.ts";
import { redact } from "../text/redact.ts";
import { splitFrontmatter } from "../vault/frontmatter.ts";
import { plainLine, readableBody } from "../vault/lines.ts";
import { readNote } from "../vault/read_note.ts";
import { shorten } from "./excerpt.ts";
import type { IndexedNote } from "./index/entry.ts";

/** The line of a note that has most of the stems, if any has one. */
export function bestPassage(
  vault: string,
  { path, size }: IndexedNote,
  stems: string[],
  max: number,
): string | undefined {
  const { body } = splitFrontmatter(readNote({ real: `${vault}/${path}`, size }) ?? "");
  let best: string | undefined;
  let most = 0;
  // A private key is known only by its first line, so it goes before the body is split.
  for (const text of readableBody(body).split("\n")) {
    const lower = text.toLowerCase();
    const found = stems.filter((stem) => lower.includes(stem)).length;
    if (found > most && text[0] !== "#") [best, most] = [text, found];
  }
  if (!best) return undefined;
  // Redacted whole, since a cut could part a secret from the label that gives it away.
  const line = oneLine(redact(plainLine(best)));
  const lower = line.toLowerCase();
  const first = Math.min(...stems.map((stem) => lower.indexOf(stem)).filter((at) => at >= 0));
  if (first < max / 2 || first === Infinity || line.length <= max) return shorten(line, max);
  const start = line.lastIndexOf(" ", first - max / 4) + 1;
  return shorten(`…${line.slice(first - start > max / 2 ? first : start)}`, max);
}
