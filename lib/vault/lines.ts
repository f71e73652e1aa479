import { redact } from "../text/redact.ts";
import { withoutComments } from "./comments.ts";

/** A note's body as a reader sees it, without comments. Line numbers in the index refer to this. */
export function readableBody(body: string): string {
  // Text pasted from a web page or a terminal brings hard spaces and colour codes.
  const text = withoutComments(body).replaceAll("\xa0", " ").replace(/\x1b\[[\d;]*m/g, "");
  // A private key is known only by its first line, so it must go before any line is taken out.
  return text.includes("-----BEGIN") ? redact(text) : text;
}

/** A line as running text: no bullet, emphasis, embed or link address. Wiki-links stay. */
export function plainLine(line: string): string {
  const cells = line[0] === "|" && line.slice(1).split(/(?<!\\)\|/).map((cell) => cell.trim());
  return (cells ? cells.filter((cell) => /[^:-]/.test(cell)).join(", ") : line)
    .replace(
      /^[\s>]*(?:#{1,6} |\[![\w-]+\][+-]?|(?:[-*+]|\d+[.)])(?:\s+(?:\[ \] |\\\[.\] )?|$))?/,
      "",
    )
    .replace(
      /!\[\[[^[\]]*\]\]|!\[[^[\]]*\]\([^()]*\)|\[([^[\]]*)\]\([^()]*\)|\*\*|<\/?(?:br|div|span|p|a|b|i|u|img|iframe|mark|ul|ol|li|strong|em|center|font|sup|sub|small|details|summary)\b[^<>]*>| \^[\w-]+$/g,
      "$1",
    )
    .trim();
}

const LINK = /\[\[[^[\]]*\]\]|\[[^[\]]*\]\([^()]*\)|https?:\S+|(?:^|\s)#[^\s#]+/g;

/** Whether a line is little but links, tags or signs, as breadcrumbs and "see also" lines are. */
export function isNavigation(line: string): boolean {
  const start = line.slice(0, 1000);
  const rest = start.replace(LINK, "").replace(/<[^<>]*>/g, "");
  const letters = rest.replace(/[^A-Za-z\d\u00c0-\u1fff\u3040-\ud7ff]+/g, "").length;
  if (rest === start) return !letters;
  const hasSeparators = /[←→«»<>|·⬅➡]/.test(rest.replace(/^[\s>]+|^\|.*/, ""));
  return letters < (hasSeparators ? 25 : 3);
}
