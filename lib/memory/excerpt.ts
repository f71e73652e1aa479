import { clip } from "../text/phrases.ts";
import { oneLine } from "../text/printable.ts";
import { redact } from "../text/redact.ts";

/** At most `max` characters, ending between words and never inside a wiki-link. */
export function shorten(text: string, max: number): string {
  if (text.length <= max) return text;
  let cut = clip(text, max).slice(0, -1);
  const space = cut.lastIndexOf(" ");
  if (space > max - 20 && space > 0) cut = cut.slice(0, space);
  const link = cut.lastIndexOf("[[");
  if (link > cut.lastIndexOf("]]")) cut = cut.slice(0, link);
  return cut && `${cut.trimEnd()}…`;
}

/** Text from a note as one safe line. It is redacted before it is cut, so no half key is left. */
export function excerpt(text: string, max: number): string {
  return shorten(oneLine(redact(text.slice(0, max + 2500))), max);
}

/** Lines as running text. One that ends without punctuation, as list items do, gets some. */
export function runOn(parts: { text: string; item: boolean }[]): string {
  return parts.map(({ text, item }, at) => {
    const apart = at < parts.length - 1 && (item || parts[at + 1]!.item);
    return apart && !".!?:;,。".includes(text.at(-1)!) ? `${text};` : text;
  }).join(" ");
}
