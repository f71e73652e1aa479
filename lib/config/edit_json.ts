import {
  applyEdits,
  findNodeAtLocation,
  getNodeValue,
  modify,
  type Node,
  parseTree,
} from "jsonc-parser";
import type { KeyPath } from "./check_fields.ts";

function nodeAt(text: string, at: KeyPath): Node | undefined {
  const tree = parseTree(text);
  return tree && findNodeAtLocation(tree, at);
}

export function valueAt(text: string, at: KeyPath): unknown {
  const node = nodeAt(text, at);
  return node && getNodeValue(node);
}

/** Sets a value in the file's own indentation and line ends. The index -1 appends to a list. */
export function setAt(text: string, at: KeyPath, value: unknown): string {
  const indent = text.match(/^([ \t]+)"/m)?.[1] ?? "  ";
  const formattingOptions = {
    insertSpaces: indent[0] === " ",
    tabSize: indent.length,
    eol: text.includes("\r\n") ? "\r\n" : "\n",
  };
  return applyEdits(text, modify(text, at, value, { formattingOptions }));
}

/** Cuts out one member and one comma. The library's removal takes nearby comments with it. */
function cut(text: string, node: Node): string {
  const member = node.parent!.type === "property" ? node.parent! : node;
  const siblings = member.parent!.children!;
  const comma = ({ offset, length }: Node): number => {
    const gap = text.slice(offset + length).match(/^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/)![0];
    const at = offset + length + gap.length;
    return text[at] === "," ? at : -1;
  };
  const previous = siblings[siblings.indexOf(member) - 1];
  const at = comma(member) < 0 && previous ? comma(previous) : comma(member);
  const blanked = at < 0 ? text : `${text.slice(0, at)}\0${text.slice(at + 1)}`;
  const head = blanked.slice(0, member.offset);
  const tail = blanked.slice(member.offset + member.length);
  // A line comment before the member still needs its line end.
  const ownLine = /^\0?[ \t]*\r?\n/.test(tail) || !/\/\/.*$/.test(head.trimEnd());
  return ((ownLine ? head.trimEnd() : head) + tail).replace("\0", "");
}

/** Removes a value, and each list or object around it that is then empty. */
export function removeAt(text: string, at: KeyPath): string {
  let node = nodeAt(text, at);
  if (!node) return text;
  for (let depth = at.length - 1; depth > 0; depth--) {
    const around = nodeAt(text, at.slice(0, depth))!;
    if (around.children!.length > 1) break;
    node = around;
  }
  return cut(text, node);
}
