/** Top-level keys in lower case. A single value is a list of one; an empty one, of none. */
export type Fields = Map<string, string[]>;

export interface SplitNote {
  fields: Fields;
  body: string;
}

/**
 * Splits a note with LF line ends. Up to a quarter of a real vault's frontmatter is not valid
 * YAML, so it is read line by line: one bad line cannot hide a `private: true` beside it.
 */
export function splitFrontmatter(text: string): SplitNote {
  const fields: Fields = new Map();
  const start = text.trimStart();
  const open = start.indexOf("\n");
  if (open < 0 || start.slice(0, open).trimEnd() !== "---") return { fields, body: text };
  let values: string[] | undefined;
  let at = open + 1;
  while (at < start.length) {
    const end = (start.indexOf("\n", at) + 1) || start.length;
    const line = start.slice(at, end).trimEnd();
    at = end;
    if (line === "---" || line === "...") {
      // Two rules around prose are not frontmatter.
      const prose = !fields.size && start.slice(open, end).trim().length > 3;
      return { fields, body: prose ? text : start.slice(end) };
    }
    const item = line.trimStart();
    const colon = line.indexOf(":");
    if (item[0] === "-" && !item[1]?.trim()) {
      for (const value of parseValue(item.slice(2))) values?.push(value);
    } else if (item === line && colon > 0 && line[0] !== "#") {
      values = parseValue(line.slice(colon + 1));
      fields.set(unquote(line.slice(0, colon)).toLowerCase(), values);
    } else if (values && item && item !== line && item[0] !== "#") {
      values.push(values.length ? `${values.pop()} ${item}` : item);
    }
  }
  // Never closed: the text is all body, but what it says of itself still counts.
  return { fields, body: text };
}

function parseValue(raw: string): string[] {
  let value = raw.trim();
  if (value[0] !== '"' && value[0] !== "'") value = value.split(" # ", 1)[0]!.trimEnd();
  const list = value[0] === "[" && value.endsWith("]") &&
    (value[1] !== "[" || value[2] === "[");
  const items = list
    ? value.slice(1, -1).match(/"[^"]*"|'[^']*'|\[\[[^\]]{0,300}\]\]|[^,\s][^,]*/g) ?? []
    : [value];
  return items.map(unquote).filter((item) => !EMPTY.includes(item));
}

const EMPTY = ["", "null", "~", "|", ">", "|-", ">-"];

function unquote(raw: string): string {
  const text = raw.trim();
  const quote = text[0];
  if (text.length < 2 || !text.endsWith(quote!)) return text;
  if (quote === '"') return text.slice(1, -1).replaceAll('\\"', '"').replaceAll("\\\\", "\\");
  return quote === "'" ? text.slice(1, -1).replaceAll("''", "'") : text;
}

export function isPrivate(fields: Fields): boolean {
  const value = fields.get("private")?.[0]?.split("#", 1)[0]?.trim().toLowerCase();
  return value === "true" || value === "yes" || value === "on" || value === "1";
}
