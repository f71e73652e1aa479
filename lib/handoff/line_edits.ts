import { isPrivate } from "../notes/private_mark.ts";
import { cutFrontmatter } from "../notes/text.ts";
import type { Outline } from "../notes/work/outline.ts";

/** Changes to a text by line number, from 0. */
export class LineEdits {
  #removed = new Set<number>();
  #inserted = new Map<number, string[]>();

  remove(start: number, end: number): void {
    for (let at = start; at < end; at++) this.#removed.add(at);
  }

  replace(at: number, line: string): void {
    this.remove(at, at + 1);
    this.insert(at + 1, [line]);
  }

  isRemoved(at: number): boolean {
    return this.#removed.has(at);
  }

  /** Puts lines before line `at`, and after any that were put there already. */
  insert(at: number, lines: string[]): void {
    this.#inserted.set(at, (this.#inserted.get(at) ?? []).concat(lines));
  }

  /** Every other line keeps its bytes. New ones end as the text's first line does. */
  apply(text: string): string {
    const bom = text.startsWith("\ufeff") ? "\ufeff" : "";
    const ending = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
    const lines = text.slice(bom.length).match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
    const result: string[] = [];
    for (let at = 0; at <= lines.length; at++) {
      for (const line of this.#inserted.get(at) ?? []) {
        if (result.length && !/[\r\n]/.test(result.at(-1)!.slice(-1))) {
          result.push(result.pop() + ending);
        }
        result.push(line + ending);
      }
      if (at < lines.length && !this.#removed.has(at)) result.push(lines[at]!);
    }
    return bom + result.join("");
  }
}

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
  return bodyStart ? !/^\n*(?:[ \t]+\S|\{)/.test(cutFrontmatter(text).yaml) : !isPrivate(text);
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
