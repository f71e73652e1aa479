import { parse } from "@std/jsonc";
import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

/** The keys and list indexes that lead to a value. */
export type KeyPath = (string | number)[];

export interface SyntaxMistake {
  line: number;
  /** What is wrong, to follow a file name and a colon. */
  message: string;
  fix: string;
}

const MISTAKES: Record<string, [message: string, fix: string]> = {
  CommaExpected: ["a comma is missing before this.", "Add it."],
  ColonExpected: ["a colon is missing after the key.", "Add it."],
  CloseBraceExpected: ["a { is never closed.", "Add the }."],
  CloseBracketExpected: ["a [ is never closed.", "Add the ]."],
  ValueExpected: ["a value is missing.", "Add one, or remove the extra comma."],
  PropertyNameExpected: [
    "a key is missing.",
    'Add one in "double quotes", or remove the extra comma.',
  ],
  EndOfFileExpected: ["there is text after the closing bracket.", "Remove it."],
  UnexpectedEndOfString: ["a string is never closed.", 'Add the ".'],
  UnexpectedEndOfComment: ["a comment is never closed.", "Add the */."],
  InvalidEscapeCharacter: ["a backslash stands alone.", "Write it twice, as in \\\\b."],
};

/** Neither parser accepts a BOM. A space in its place keeps every offset as it is. */
function blankBom(text: string): string {
  return text.replace(/^\ufeff/, " ");
}

/** The text's values with their positions. Undefined if it has only comments. */
export function syntaxTree(text: string, errors: ParseError[] = []): Node | undefined {
  return parseTree(blankBom(text), errors, { allowTrailingComma: true, allowEmptyContent: true });
}

/** The node of the value at a path. Of two equal keys the last counts, as it does in parsing. */
export function nodeAt(tree: Node | undefined, at: KeyPath): Node | undefined {
  return at.reduce((node, key) => {
    if (typeof key === "number") return node?.type === "array" ? node.children![key] : undefined;
    if (node?.type !== "object") return undefined;
    return node.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
  }, tree);
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

/** Finds the line of a value, or of the nearest value around it. It parses only when asked. */
export function lineFinder(text: string): (at: KeyPath) => number {
  let tree: Node | undefined;
  return function lineOf(at): number {
    const node = nodeAt(tree ??= syntaxTree(text), at);
    return node ? lineAt(text, node.offset) : at.length ? lineOf(at.slice(0, -1)) : 1;
  };
}

function describeMistake(text: string, { error, offset }: ParseError): SyntaxMistake {
  const [message, fix] = /^(?:<{7}|={7}|>{7})/.test(text.slice(offset, offset + 7))
    ? ["a merge conflict is unresolved.", "Resolve it."]
    : MISTAKES[printParseErrorCode(error)] ??
      ["this is not valid JSON.", 'Put keys and text in straight "double quotes".'];
  return { line: lineAt(text, offset), message, fix };
}

/** Parses JSON with comments and trailing commas. A text with no value in it gives `{}`. */
export function readJsonc(text: string): { value: unknown } | { mistake: SyntaxMistake } {
  try {
    return { value: parse(blankBom(text)) };
  } catch {
    const errors: ParseError[] = [];
    try {
      if (!syntaxTree(text, errors) && !errors.length) return { value: {} };
    } catch {
      // Both parsers recurse, so thousands of open brackets overflow the stack.
    }
    const tooDeep = { line: 1, message: "it is nested too deeply.", fix: "Remove brackets." };
    return { mistake: errors[0] ? describeMistake(text, errors[0]) : tooDeep };
  }
}
