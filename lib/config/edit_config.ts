import { applyEdits, createScanner, findNodeAtLocation, type Node, parseTree } from "jsonc-parser";

// The library's own `modify` reflows a one-line list and drops comments beside what it removes.

/** The next token after `offset`, comments aside. */
function tokenAfter(text: string, offset: number): { at: number; comma: boolean } {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return { at: scanner.getTokenOffset(), comma: text[scanner.getTokenOffset()] === "," };
}

/** The text with one more item at the end of a list or object, laid out as the last one is. */
function append(text: string, parent: Node, item: string): string {
  const last = parent.children?.at(-1);
  if (!last) return applyEdits(text, [{ offset: parent.offset + 1, length: 0, content: item }]);
  const end = last.offset + last.length;
  const lead = text.slice(0, last.offset).match(/\r?\n[ \t]*$/)?.[0];
  if (!lead) return applyEdits(text, [{ offset: end, length: 0, content: `, ${item}` }]);
  // The new line goes after the last item's comma and comment, which stay with it.
  const next = tokenAfter(text, end);
  const from = next.comma ? next.at + 1 : end;
  const offset = from + (text.slice(from).match(/^[ \t]*\/\/[^\r\n]*/)?.[0].length ?? 0);
  const added = text.slice(0, offset) + lead + item + (next.comma ? "," : "") + text.slice(offset);
  return next.comma ? added : `${added.slice(0, end)},${added.slice(end)}`;
}

function removeItem(text: string, list: Node, index: number): string {
  const item = list.children![index]!;
  const before = list.children![index - 1];
  const next = tokenAfter(text, item.offset + item.length);
  const comma = next.comma ? next.at : before && tokenAfter(text, before.offset + before.length).at;
  const blank = (rest: string, at: number, length: number): string =>
    rest.slice(0, at) + "\0".repeat(length) + rest.slice(at + length);
  const marked = blank(
    comma === undefined ? text : blank(text, comma, 1),
    item.offset,
    item.length,
  );
  return marked.replace(/\r?\n[ \t]*\0+[ \t]*(?=\r?\n)/, "").replace(
    /\0+ \0+|\0{2,} (?=")|\0+/g,
    "",
  );
}

function mappingList(text: string): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root?.type === "object" ? findNodeAtLocation(root, ["mappings"]) : root;
}

function mappingNode(text: string, id: string): Node {
  return mappingList(text)!.children!.find((node) =>
    String(findNodeAtLocation(node, ["id"])?.value).trim() === id
  )!;
}

export function addKeyword(text: string, id: string, keyword: string): string {
  const mapping = mappingNode(text, id);
  const list = findNodeAtLocation(mapping, ["keywords"]);
  const item = JSON.stringify(keyword);
  if (!list) return append(text, mapping, `"keywords": [${item}]`);
  if (list.type === "array") return append(text, list, item);
  const items = list.type === "null" ? item : `${JSON.stringify(list.value)}, ${item}`;
  return applyEdits(text, [{ offset: list.offset, length: list.length, content: `[${items}]` }]);
}

export function removeKeyword(text: string, id: string, keyword: string): string {
  const list = findNodeAtLocation(mappingNode(text, id), ["keywords"])!;
  if (list.type !== "array") {
    return applyEdits(text, [{ offset: list.offset, length: list.length, content: "[]" }]);
  }
  return removeItem(text, list, list.children!.findIndex(({ value }) => String(value) === keyword));
}

export function addMapping(text: string, mapping: object): string {
  const item = JSON.stringify(mapping, null, 1).replace(
    /(\[)\n\s*|\n\s*(\])|\n\s*/g,
    (_, open, close) => open ?? close ?? " ",
  );
  const list = mappingList(text);
  if (list) return append(text, list, item);
  const root = parseTree(text);
  return root ? append(text, root, `"mappings": [${item}]`) : `${text}\n[${item}]\n`;
}
