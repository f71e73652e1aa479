// Code blocks and comments, in which nothing is Markdown. They are found without the Markdown
// parser, which a prompt has no time to load.

/** A code block or a comment that has lines of its own. Lines count from 0. */
export interface Literal {
  first: number;
  /** -1 for one that is never closed. */
  last: number;
  /** The quote marks or the bullet before it. */
  prefix: string;
  isCode: boolean;
}

/** What opens a fence or a comment, and the quote marks or bullet before it. */
const OPENER =
  /^([ \t>]*(?:(?:[-*+]|\d{1,3}[.)]) +)?)(`{3,}(?!.*`)|~{3,}|%%(?!.*%%)|<!--(?!.*-->))/;

function closes(opener: string, line: string): boolean {
  if (opener === "%%" || opener === "<!--") return line.includes(opener === "%%" ? "%%" : "-->");
  return /^[\s>]*(`+|~+)\s*$/.exec(line)?.[1]?.startsWith(opener) ?? false;
}

export function findLiterals(lines: string[]): Literal[] {
  const found: Literal[] = [];
  const unclosed = new Set<string>();
  for (let first = 0; first < lines.length; first++) {
    const [, prefix = "", opener] = OPENER.exec(lines[first]!) ?? [];
    if (!opener) continue;
    let last = unclosed.has(opener) ? lines.length : first + 1;
    while (last < lines.length && !closes(opener, lines[last]!)) last++;
    if (last === lines.length) unclosed.add(opener);
    const isCode = opener[0] === "`" || opener[0] === "~";
    found.push({ first, last: last < lines.length ? last : -1, prefix, isCode });
    if (last < lines.length) first = last;
  }
  return found;
}

/** Puts a backslash before a fence or comment that never ends, or it would swallow later text. */
export function escapeUnclosed(lines: string[]): string[] {
  const escaped = [...lines];
  for (const { first, last, prefix } of findLiterals(lines)) {
    if (last < 0) escaped[first] = `${prefix}\\${lines[first]!.slice(prefix.length)}`;
  }
  return escaped;
}

/** The text with each character of its code blocks made a space. */
export function blankCode(text: string): string {
  if (!text.includes("```") && !text.includes("~~~")) return text;
  const lines = text.split("\n");
  for (const { first, last, isCode } of findLiterals(lines)) {
    for (let at = first; isCode && at <= last; at++) lines[at] = " ".repeat(lines[at]!.length);
  }
  return lines.join("\n");
}

const CLOSERS: Record<string, string> = { "%%": "%%", "<!--": "-->", "<%": "%>" };

/** The text without comments and Templater's commands. In code, or never closed, they are text. */
export function withoutComments(text: string): string {
  if (!Object.keys(CLOSERS).some((opener) => text.includes(opener))) return text;
  const prose = blankCode(text);
  const spanOrOpener = /`[^`\n]*`|(%%|<!--|<%(?!=))/g;
  const unclosed = new Set<string>();
  let [kept, from] = ["", 0];
  for (let found; (found = spanOrOpener.exec(prose));) {
    const opener = found[1];
    if (!opener || unclosed.has(opener)) continue;
    const closer = CLOSERS[opener]!;
    const end = text.indexOf(closer, spanOrOpener.lastIndex);
    if (end < 0) unclosed.add(opener);
    else {
      kept += text.slice(from, found.index);
      spanOrOpener.lastIndex = from = end + closer.length;
    }
  }
  return kept + text.slice(from);
}
