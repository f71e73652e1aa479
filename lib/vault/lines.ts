/** A line of a note's body as a reader sees it. */
export interface Line {
  text: string;
  /** It lies between code fences. */
  code: boolean;
}

const FENCE = /^[ \t>]*(`{3,}|~{3,})/;

/** The body without its fences and comments. A comment that never closes is text. */
export function visibleLines(markdown: string): Line[] {
  // Text pasted from a web page or a terminal brings hard spaces and colour codes.
  const body = markdown.replaceAll("\xa0", " ").replace(/\x1b\[[\d;]*m/g, "");
  const lines: Line[] = [];
  const unclosed: string[] = [];
  let fence = "";
  for (let at = 0, end; at < body.length; at = end + 1) {
    end = lineEnd(body, at);
    let rest = body.slice(at, end);
    const marker = FENCE.exec(rest);
    const label = marker ? rest.slice(marker[0].length) : "";
    if (fence) {
      if (marker?.[1]?.startsWith(fence) && !label.trim()) fence = "";
      else lines.push({ text: rest, code: true });
      continue;
    }
    if (marker && !label.includes("`")) {
      fence = marker[1]!;
      continue;
    }
    let text = "";
    if (rest.includes("%%") || rest.includes("<!--")) {
      for (let found; (found = /`[^`]*`|%%|<!--/.exec(rest));) {
        const closer = found[0] === "%%" ? "%%" : "-->";
        const after = at + found.index + found[0].length;
        const isCode = found[0][0] === "`";
        const close = isCode || unclosed.includes(closer) ? -1 : body.indexOf(closer, after);
        if (close < 0 && !isCode && !unclosed.includes(closer)) unclosed.push(closer);
        text += body.slice(at, close < 0 ? after : at + found.index);
        at = close < 0 ? after : close + closer.length;
        if (at > end) end = lineEnd(body, at);
        rest = body.slice(at, end);
      }
    }
    lines.push({ text: text + rest, code: false });
  }
  return lines;
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** The text of a `# heading` line, or undefined for any other line. */
export function headingText(line: string): string | undefined {
  return line.includes("#") ? /^ {0,3}#{1,6}(?:[ \t]([^]*)|$)/.exec(line)?.[1]?.trim() : undefined;
}

/** A line as running text: no bullet, emphasis, embed or link address. Wiki-links stay. */
export function plainLine(line: string): string {
  const cells = line[0] === "|" && line.slice(1).split(/(?<!\\)\|/).map((cell) => cell.trim());
  return (cells ? cells.filter((cell) => /[^:-]/.test(cell)).join(", ") : line)
    .replace(/^[\s>]*(?:#{1,6} |\[![\w-]+\][+-]?|(?:[-*+]|\d+[.)])(?:\s+(?:\[ \] )?|$))?/, "")
    .replace(
      /!\[\[[^[\]]*\]\]|!\[[^[\]]*\]\([^()]*\)|\[([^[\]]*)\]\([^()]*\)|\*\*|<\/?(?:br|div|span|p|a|b|i|u|img|iframe|mark|details|summary)\b[^<>]*>| \^[\w-]+$/g,
      "$1",
    )
    .trim();
}
