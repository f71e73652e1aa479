import type { Outline } from "./outline.ts";

type Frontmatter = Pick<Outline, "lines" | "bodyStart">;

/** The lines that hold a top-level key of the frontmatter and its value. */
export function propertyLines({ lines, bodyStart }: Frontmatter, key: string): number[] {
  const found: number[] = [];
  for (let at = 1, inside = false; at < bodyStart - 1; at++) {
    if (!/^[\s-]/.test(lines[at]!)) inside = lines[at]!.toLowerCase().startsWith(`${key}:`);
    if (inside) found.push(at);
  }
  return found;
}

/** One of the properties that a save writes, even where the rest is not valid YAML. */
export function readProperty(outline: Frontmatter, key: string): string {
  return propertyLines(outline, key).map((at) => outline.lines[at]).join(" ")
    .slice(key.length + 1).trim();
}

/** Plain where YAML would read it as the same text, and else quoted. */
export function yamlText(text = ""): string {
  const plain = /^(?!(?:true|false|null|yes|no|on|off|[yn])$)[a-z][\w/.-]*$/i.test(text);
  return plain || !text ? text : JSON.stringify(text);
}
