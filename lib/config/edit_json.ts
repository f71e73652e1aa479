// The one editor of JSON files. An edit changes the bytes of one value and leaves the rest: the
// comments, a BOM, the line ends and the layout. The library's own `modify` is not used, because
// it reflows a one-line list and drops the comments beside what it removes.

import { createScanner, getNodeValue, type Node } from "jsonc-parser";
import { type KeyPath, nodeAt, syntaxTree } from "./parse_jsonc.ts";

/** A list of plain values stays on one line up to this length. */
const LIST_CHARS = 80;

/** How to start a new line at some depth, and one further step of indentation. */
interface Layout {
  newline: string;
  step: string;
}

function splice(text: string, from: number, to: number, content = ""): string {
  return text.slice(0, from) + content + text.slice(to);
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function isMultiline(text: string, node: Node): boolean {
  return text.slice(node.offset, endOf(node)).includes("\n");
}

/** The layout of the line on which a node starts. */
function layoutAt(text: string, { offset }: Node): Layout {
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
  return {
    newline: (text.includes("\r\n") ? "\r\n" : "\n") + line.match(/^[ \t]*/)![0],
    step: text.match(/^([ \t]+)["{]/m)?.[1] ?? "  ",
  };
}

/** A value as JSON: indented if a layout is given, and otherwise on one line. */
function render(value: unknown, layout?: Layout): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = layout && { ...layout, newline: layout.newline + layout.step };
  const isList = Array.isArray(value);
  const members = Object.entries(value).filter(([, each]) => each !== undefined)
    .map(([key, each]) => (isList ? "" : `${JSON.stringify(key)}: `) + render(each, inner));
  const [open, close] = isList ? "[]" : "{}";
  const line = members.join(", ");
  if (!line) return `${open}${close}`;
  const short = isList && line.length < LIST_CHARS && !line.includes("\n");
  if (!inner || short) return isList ? `[${line}]` : `{ ${line} }`;
  return `${open}${inner.newline}${members.join(`,${inner.newline}`)}${layout.newline}${close}`;
}

/** The offset of the comma that follows a member, perhaps after comments. */
function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** Puts the first member into a list or an object, after any comments that are in it. */
function insertFirst(text: string, parent: Node, write: (layout?: Layout) => string): string {
  const close = endOf(parent) - 1;
  const outer = layoutAt(text, parent);
  const inner = { ...outer, newline: outer.newline + outer.step };
  const member = write(inner);
  const fitsInline = parent.type === "array" && !member.includes("\n");
  if (fitsInline && !isMultiline(text, parent)) return splice(text, close, close, member);
  const from = text.slice(0, close).trimEnd().length;
  return splice(text, from, close, inner.newline + member + outer.newline);
}

/** Adds a member at the end of a list or an object, laid out as the last one is. */
function append(text: string, parent: Node, key: string | number, value: unknown): string {
  const label = parent.type === "object" ? `${JSON.stringify(key)}: ` : "";
  const last = parent.children!.at(-1);
  if (!last) return insertFirst(text, parent, (layout) => label + render(value, layout));
  const end = endOf(last);
  const startsLine = !text.slice(text.lastIndexOf("\n", last.offset) + 1, last.offset).trim();
  if (!startsLine) return splice(text, end, end, `, ${label}${render(value)}`);
  const layout = layoutAt(text, last);
  const member = label + render(value, label || isMultiline(text, last) ? layout : undefined);
  // The new line goes after the last member's comma and comment, which stay with that member.
  const comma = commaAfter(text, last);
  const from = comma === undefined ? end : comma + 1;
  const comment = text.slice(from).match(/^(?:[ \t]*(?:\/\/[^\r\n]*|\/\*.*?\*\/))*/)![0];
  const at = from + comment.length;
  if (comma !== undefined) return splice(text, at, at, `${layout.newline}${member},`);
  return splice(splice(text, at, at, layout.newline + member), end, end, ",");
}

export function valueAt(text: string, at: KeyPath): unknown {
  const node = nodeAt(syntaxTree(text), at);
  return node && getNodeValue(node);
}

/** Sets a value, making the objects and lists that lead to it. The index -1 appends to a list. */
export function setAt(text: string, at: KeyPath, value: unknown): string {
  const tree = syntaxTree(text);
  if (!tree) {
    const eol = text.includes("\r\n") ? "\r\n" : "\n";
    return setAt(`${text}${/[^\n\ufeff]$/.test(text) ? eol : ""}{}${eol}`, at, value);
  }
  const node = nodeAt(tree, at);
  if (node) {
    const layout = isMultiline(text, node.parent?.parent ?? node)
      ? layoutAt(text, node)
      : undefined;
    return splice(text, node.offset, endOf(node), render(value, layout));
  }
  const [around, key] = [at.slice(0, -1), at.at(-1)!];
  const parent = nodeAt(tree, around);
  const inList = typeof key === "number";
  if (parent?.type === (inList ? "array" : "object")) return append(text, parent, key, value);
  return setAt(text, around, inList ? [value] : { [key]: value });
}

/** Puts the whole of the text's value into a new object, under a key. */
export function wrapInObject(text: string, key: string): string {
  const root = syntaxTree(text)!;
  const { newline, step } = layoutAt(text, root);
  const value = text.slice(root.offset, endOf(root)).replace(/\n(?!\r?\n)/g, `\n${step}`);
  const object = `{${newline}${step}${JSON.stringify(key)}: ${value}${newline}}`;
  return splice(text, root.offset, endOf(root), object);
}

/** Removes a member and one comma. The list or object that held it stays, even if empty. */
export function removeMember(text: string, at: KeyPath): string {
  const node = nodeAt(syntaxTree(text), at);
  if (!node?.parent) return text;
  const member = node.parent.type === "property" ? node.parent : node;
  const parent = member.parent!;
  const previous = parent.children![parent.children!.indexOf(member) - 1];
  let [head, tail] = [text.slice(0, member.offset), text.slice(endOf(member))];
  const comma = commaAfter(text, member);
  if (comma !== undefined) tail = text.slice(endOf(member), comma) + text.slice(comma + 1);
  else if (previous) {
    const before = commaAfter(text, previous)!;
    head = splice(head, before, before + 1);
  }
  if (head.trimEnd().length === parent.offset + 1 && /^\s*[\]}]/.test(tail)) {
    return head.trimEnd() + tail.trimStart();
  }
  // A line that held only the member goes with it. No other line end may go: it may end a comment.
  if (/^[ \t]*\r?\n/.test(tail)) return head.trimEnd() + tail.replace(/^[ \t]+/, "");
  const startsLine = /\n$/.test(head.replace(/[ \t]+$/, ""));
  if (comma !== undefined || startsLine) return head + tail.replace(/^[ \t]+/, "");
  return head.replace(/[ \t]+$/, "") + tail;
}

/** Removes a value, and each list or object around it that would then be empty. */
export function removeAt(text: string, at: KeyPath): string {
  const tree = syntaxTree(text);
  if (!nodeAt(tree, at)) return text;
  const around = at.slice(0, -1);
  const alone = around.length > 0 && nodeAt(tree, around)!.children!.length === 1;
  return alone ? removeAt(text, around) : removeMember(text, at);
}
