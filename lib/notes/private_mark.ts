// What can be told of frontmatter without the YAML library, which `prompt` has no time to load.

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

/** Any other value of `private` counts as true, so that a misspelt one shows nothing. */
export const NOT_PRIVATE = ["false", "no", "off", "0"];

const QUOTED = String.raw`"[^"\\\n]*"|'[^'\n]*'`;
const SCALAR = String.raw`(?:${QUOTED}|[\w\xc0-\ufeff](?:[^:\n]|:(?=\S))*)(?: #.*)?`;
const ITEM = String.raw`(?:${QUOTED}|[\w\xc0-\ufeff][^\n:,#[\]{}]*)`;
const LIST = String.raw`\[(?:${ITEM}(?:, *${ITEM})*)?\]`;

/** A property as Obsidian's editor writes it: one value, or a list. It is always valid YAML. */
const SIMPLE_PROPERTY = String.raw`([\w\xc0-\ufeff][\w\xc0-\ufeff -]*):` +
  String.raw`(?: +(${SCALAR}|${LIST})\n| *\n(( *)- ${SCALAR}\n(?:\4- ${SCALAR}\n)*)?)\n*`;

/**
 * True for every note that `isPrivate` holds for. It is also true, in doubt, where frontmatter
 * mentions the word and is more than simple properties.
 */
export function mayBePrivate(text: string): boolean {
  // This is how a note that was saved as UTF-16 reads.
  const isWide = text.startsWith("\ufffd\ufffd");
  const { yaml, closed } = cutFrontmatter(isWide ? text.slice(2).replaceAll("\0", "") : text);
  if (!/private/i.test(yaml)) return false;
  if (
    !closed || yaml.length > 20_000 || /[\0-\t\v-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]/.test(yaml)
  ) {
    return true;
  }
  const keys = new Set<string>();
  let read = 0;
  for (const [whole, name, value, list] of yaml.matchAll(new RegExp(SIMPLE_PROPERTY, "gy"))) {
    const key = name!.trim().toLowerCase();
    const stated = (value ?? list)?.toLowerCase().replace(/^(["']?)(\w+)\1 *(?: #.*)?$/, "$2");
    if (keys.has(key) || key === "private" && stated && !NOT_PRIVATE.includes(stated)) return true;
    keys.add(key);
    read += whole.length;
  }
  return read < yaml.length;
}
