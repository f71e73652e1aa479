import { attempt } from "../platform/files.ts";
import { clip, oneLine } from "../text/format.ts";
import { redact } from "../text/secrets.ts";
import { withoutComments } from "./literals.ts";

/** A note's body as a reader sees it, without comments. Line numbers in the index refer to this. */
export function readableBody(body: string): string {
  // Text pasted from a web page or a terminal brings hard spaces and colour codes.
  const text = withoutLogseqCode(withoutDrawing(withoutComments(body))).replaceAll("\xa0", " ")
    .replace(
      /\x1b\[[\d;]*m/g,
      "",
    );
  // A private key is known only by its first line, so it must go before any line is taken out.
  return text.includes("-----BEGIN") ? redact(text) : text;
}

/** The lines that Logseq keeps below a block for its own use, its macros, and the ids in its links. */
const LOGSEQ_CODE =
  /\n[ \t]+(?::LOGBOOK:$|:END:$|CLOCK: \[|\* State "|(?:id|collapsed):: ).*|\{\{(?:renderer|embed|query) [^{}\n]*\}\}|\[([^[\]\n]*)\]\(\(\([\da-f-]{36}\)\)\)/gm;

export function withoutLogseqCode(text: string): string {
  const mayHave = [":: ", ":LOGBOOK:", "{{", "((("].some((sign) => text.includes(sign));
  return mayHave ? text.replace(LOGSEQ_CODE, "$1") : text;
}

/** Of an Excalidraw file, only the words in the drawing and the owner's own notes are text. */
function withoutDrawing(body: string): string {
  if (!body.includes("Switch to EXCALIDRAW VIEW")) return body;
  return body.replace(/^==⚠.*|^##? (?:Excalidraw Data|Text Elements)$|^##? Drawing\n```[^]*/gm, "");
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

/** A path with a Logseq namespace as folders: the page `A/B` is the file `A___B.md` or `A%2FB.md`. */
export function pagePath(path: string): string {
  if (!path.includes("___") && !path.includes("%2")) return path;
  return path.replace(/(?<=[^/_])(?:___|%2F)(?=[^/_.][^/]*$)/gi, "/");
}

/** The form in which a link and a note's path compare: lower case, NFC and without `.md`. */
export function linkKey(path: string): string {
  const key = pagePath(path).normalize().toLowerCase();
  return key.endsWith(".md") ? key.slice(0, -3) : key;
}

/** The keys of the notes that a line outside code links to. `from` is the linking note's path. */
export function linksIn(line: string, from: string): string[] {
  if (!line.includes("[")) return [];
  const keys: string[] = [];
  const found = line.matchAll(/`[^`]*`|\[\[([^[\]]+)\]\]|\]\(<?([^()<>]+?\.md)(?=[#)> ])/gi);
  for (const [, wiki, address] of found) {
    if (address?.includes("://")) continue;
    const target = address
      ? attempt(() => decodeURIComponent(address)) ?? address
      : wiki?.split(/\\?\||#/, 1)[0]?.trim();
    if (target) keys.push(linkKey(fromVault(target, from)));
  }
  return keys;
}

function fromVault(target: string, from: string): string {
  if (target[0] !== "." && target[0] !== "/") return target;
  const parts = target[0] === "/" ? [] : from.split("/").slice(0, -1);
  for (const part of target.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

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

export interface FrontmatterBlock {
  /** The text between the two rules, or after a first rule that is never closed. */
  yaml: string;
  closed: boolean;
  body: string;
}

/** Cuts a note into its frontmatter, which may be empty, and its body. */
export function cutFrontmatter(text: string): FrontmatterBlock {
  const opening = text.trimStart().startsWith("---") && /^\s*---[ \t]*\r?\n/.exec(text);
  if (!opening) return { yaml: "", closed: true, body: text };
  const rest = text.slice(opening[0].length);
  const closing = /^(?:---|\.\.\.)[ \t]*\r?(?:\n|$)/m.exec(rest);
  const yaml = rest.slice(0, closing?.index).replaceAll("\r", "");
  // Two rules around prose are part of the body.
  const isProse = !yaml.includes(":") && /^[ \t]*[^\s#{]/m.test(yaml);
  const body = closing && !isProse ? rest.slice(closing.index + closing[0].length) : text;
  return { yaml, closed: !!closing, body };
}
