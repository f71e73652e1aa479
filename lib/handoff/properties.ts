import { cutFrontmatter, mayBePrivate } from "../vault/frontmatter_block.ts";
import { LineEdits } from "./line_edits.ts";
import type { Outline } from "./outline.ts";

type Frontmatter = Pick<Outline, "lines" | "bodyStart">;

/** The numbers of the lines that hold each top-level key, in lower case, and its value. */
export function propertyLines({ lines, bodyStart }: Frontmatter): Map<string, number[]> {
  const found = new Map<string, number[]>();
  let key = "";
  for (let at = lines.findIndex((line) => line.trim()) + 1; at < bodyStart - 1; at++) {
    if (/^[^\s-]/.test(lines[at]!)) key = lines[at]!.split(":", 1)[0]!.toLowerCase();
    if (!found.get(key)?.push(at)) found.set(key, [at]);
  }
  return found;
}

/**
 * One more line would break properties that are written as JSON or are all indented, and new
 * frontmatter would hide the private mark of one that is broken.
 */
export function takesProperties(text: string, { bodyStart }: Frontmatter): boolean {
  return bodyStart ? !/^\n*(?:[ \t]+\S|\{)/.test(cutFrontmatter(text).yaml) : !mayBePrivate(text);
}

/** Puts the given lines in each key's place, and returns the lines that were there. */
export function setProperties(
  text: string,
  note: Frontmatter,
  values: Map<string, string[]>,
): { text: string; replaced: string[] } {
  const edits = new LineEdits();
  const replaced: string[] = [];
  const stored = propertyLines(note);
  if (!note.bodyStart) edits.insert(0, ["---", ...[...values.values()].flat(), "---", ""]);
  for (const [key, lines] of note.bodyStart ? values : []) {
    const old = stored.get(key) ?? [];
    edits.insert(old[0] ?? note.bodyStart - 1, lines);
    for (const at of old) {
      edits.remove(at, at + 1);
      if (!lines.includes(note.lines[at]!)) replaced.push(note.lines[at]!);
    }
  }
  return { text: edits.apply(text), replaced };
}

/** Plain where YAML would read it as the same text, and else quoted. */
export function yamlText(text = ""): string {
  const plain = /^(?!(?:true|false|null|yes|no|on|off|[yn])$)[a-z][\w/.-]*$/i.test(text);
  return plain || !text ? text : JSON.stringify(text);
}
