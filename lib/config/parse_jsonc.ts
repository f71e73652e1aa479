import {
  findNodeAtLocation,
  getNodeValue,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import type { KeyPath } from "./check_fields.ts";

const FIXES: Record<string, string> = {
  CommaExpected: "a comma is missing before this. Add it.",
  ColonExpected: "a colon is missing after the key. Add it.",
  CloseBraceExpected: "a { is never closed. Add the }.",
  CloseBracketExpected: "a [ is never closed. Add the ].",
  ValueExpected: "a value is missing. Add one, or remove the extra comma.",
  PropertyNameExpected: 'a key is missing. Add one in "double quotes", or remove the extra comma.',
  EndOfFileExpected: "there is text after the closing bracket. Remove it.",
  UnexpectedEndOfString: 'a string is never closed. Add the ".',
  UnexpectedEndOfComment: "a comment is never closed. Add the */.",
  InvalidEscapeCharacter: "a backslash stands alone. Write it twice, as in \\\\b.",
};

export type Parsed =
  | { value: unknown; lineOf(at: KeyPath): number }
  | { line: number; error: string };

/** Parses JSON with comments and trailing commas, or says where and how to mend it. */
export function parseJsonc(text: string): Parsed {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const lineAt = (offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;
  const first = errors[0];
  if (first) {
    const conflict = /^(?:<{7}|={7}|>{7})/.test(text.slice(first.offset, first.offset + 7));
    const error = conflict
      ? "a merge conflict is unresolved. Resolve it."
      : FIXES[printParseErrorCode(first.error)] ??
        'this is not valid JSON. Put keys and text in straight "double quotes".';
    return { line: lineAt(first.offset), error };
  }
  const lineOf = (at: KeyPath): number => {
    const node = tree && findNodeAtLocation(tree, at);
    return node ? lineAt(node.offset) : at.length ? lineOf(at.slice(0, -1)) : 1;
  };
  return { value: tree ? getNodeValue(tree) : {}, lineOf };
}
