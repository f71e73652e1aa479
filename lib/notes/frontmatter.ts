import { parse } from "@std/yaml";
import { isObject } from "../text/json.ts";
import { cutFrontmatter } from "./text.ts";

/** Top-level keys in lower case. A single value is a list of one; an empty one, of none. */
export type Fields = Map<string, string[]>;

export interface SplitNote {
  fields: Fields;
  body: string;
  /** The frontmatter is not valid YAML, so `fields` has what could be saved of it. */
  invalid?: boolean;
}

type Mapping = Record<string, unknown>;

/** Each invalid entry costs an exception, so a huge invalid block is only read this far. */
const MAX_ENTRIES = 200;

/** The library reads an unfilled `{{date}}` as a mapping whose key is a mapping. */
function isUnfilled(value: unknown): boolean {
  return isObject(value) && "[object Object]" in value;
}

/** The failsafe schema leaves dates and numbers as they were written. */
function parseMapping(yaml: string): Mapping | undefined {
  try {
    const value = parse(yaml, { schema: "failsafe" }) ?? {};
    return isObject(value) && !Object.values(value).some(isUnfilled) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** An entry that is not YAML, such as `author: @ana`, as the text or list that it looks like. */
function asWritten(entry: string): Mapping {
  const [, key, rest] = /^([^\s:#-][^:\n]*):(.*)/s.exec(entry) ?? [];
  if (!key) return {};
  const value = rest!.trim();
  const items = value.startsWith("- ")
    ? value.split(/^[ \t]*- /m)
    : /^\[(?!\[).*\]$/.test(value)
    ? value.slice(1, -1).split(",")
    : [value];
  return { [key]: items.map((item) => item.trim().replace(/^(["'])(.*)\1$/, "$2")) };
}

/** Up to a quarter of a real vault's frontmatter is invalid, mostly by one entry. */
function salvage(yaml: string): Mapping[] {
  return yaml.split(/^(?=[^\s#-])/m, MAX_ENTRIES)
    .map((entry) => parseMapping(entry) ?? asWritten(entry));
}

/** To YAML, an unquoted `[[Note]]` is a list in a list, with an item for each comma in the name. */
function asLink(value: unknown): string | undefined {
  const inner = Array.isArray(value) && value.length === 1 && value[0];
  return Array.isArray(inner) && inner.length < 10 &&
      inner.every((part) => typeof part === "string")
    ? `[[${inner.join(", ")}]]`
    : undefined;
}

function asText(value: unknown): string {
  if (typeof value === "string") return value === "null" || value === "~" ? "" : value.trim();
  if (!isObject(value)) return asLink(value) ?? "";
  return Object.entries(value)
    .flatMap(([key, inner]) => typeof inner === "string" ? `${key}: ${inner}` : []).join(", ");
}

function toFields(mappings: Mapping[]): Fields {
  const fields: Fields = new Map();
  for (const [name, value] of mappings.flatMap(Object.entries)) {
    const key = name.trim().toLowerCase();
    const items: unknown[] = Array.isArray(value) && !asLink(value)
      ? value.flatMap((item) => asLink(item) ?? item)
      : [value];
    fields.set(key, (fields.get(key) ?? []).concat(items.map(asText).filter(Boolean)));
  }
  return fields;
}

/** People write `tags: #idea`, which to YAML is a comment. */
function quoteTags(yaml: string): string {
  return yaml.replace(/^(tags?: (?=[^[\n]*#[^\s#])| *- (?=#\S))([^"'\n]*)$/gim, "$1'$2'");
}

/** Splits a note into its properties and its body. Nothing in it is an error. */
export function splitFrontmatter(text: string): SplitNote {
  const { yaml, closed, body } = cutFrontmatter(text);
  if (!yaml) return { fields: new Map(), body };
  const source = quoteTags(closed ? yaml : yaml.split("\n\n", 1)[0]!);
  const mapping = closed && parseMapping(source);
  if (mapping) return { fields: toFields([mapping]), body };
  const fields = toFields(salvage(source));
  const invalid = fields.size > 0 || body !== text;

  return { fields, body, invalid };
}
