/** A fenced block or a code span, in which a comment's marks are text, or else an opening mark. */
const CODE_OR_OPENER =
  /^[ \t>]*(`{3,}(?=[^`\n]*$)|~{3,})[^]*?(?:^[ \t>]*\1[`~]*[ \t]*$|$(?![^]))|`[^`\n]*`|(%%|<!--)/gm;

/** The text without `%%` and HTML comments. A comment that never closes is text. */
export function withoutComments(text: string): string {
  if (!text.includes("%%") && !text.includes("<!--")) return text;
  const pattern = new RegExp(CODE_OR_OPENER);
  const unclosed = new Set<string>();
  let [kept, from] = ["", 0];
  for (let found; (found = pattern.exec(text));) {
    const opener = found[2];
    if (!opener || unclosed.has(opener)) continue;
    const closer = opener === "%%" ? "%%" : "-->";
    const end = text.indexOf(closer, pattern.lastIndex);
    if (end < 0) unclosed.add(opener);
    else {
      kept += text.slice(from, found.index);
      pattern.lastIndex = from = end + closer.length;
    }
  }
  return kept + text.slice(from);
}
