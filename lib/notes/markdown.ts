import MarkdownIt from "markdown-it";

/** One block of a Markdown text. Lines count from 0, and `end` is the line after its last. */
export interface Block {
  type:
    | "heading"
    | "paragraph"
    | "list"
    | "item"
    | "quote"
    | "table"
    | "row"
    | "code"
    | "rule";
  start: number;
  /** Blank lines after the block are not part of it. */
  end: number;
  /** A heading's level, from 1 to 6; otherwise 0. */
  level: number;
  /** The source of a heading, a paragraph or code, or a row's cells joined by " | ". */
  text: string;
  /** The blocks in a list, an item, a quote or a table. A table's first row is its header. */
  children: Block[];
}

const TYPES: Record<string, Block["type"] | undefined> = {
  heading: "heading",
  paragraph: "paragraph",
  bullet_list: "list",
  ordered_list: "list",
  list_item: "item",
  blockquote: "quote",
  table: "table",
  tr: "row",
  fence: "code",
  code_block: "code",
  hr: "rule",
};

let parser: InstanceType<typeof MarkdownIt> | undefined;

/**
 * The blocks of a text without frontmatter. Loading the parser takes several milliseconds, so
 * this module stays off a prompt's usual path. `firstLine` is the number of the text's first line.
 */
export function readMarkdown(text: string, firstLine = 0): Block[] {
  const lines = text.split(/\r\n?|\n/);
  const top: Block[] = [];
  const open: Block[] = [];
  // Only the block structure is wanted. Link definitions stay paragraphs, so every line has a block.
  parser ??= new MarkdownIt().disable(["inline", "text_join", "reference"]);
  // Text that was pasted from a web page has hard spaces after its bullets.
  for (const token of parser.parse(text.replace(/^( *(?:[-*+]|#+|\d+\.))\xa0/gm, "$1 "), {})) {
    const parent = open.at(-1);
    if (token.type === "inline" && parent) {
      parent.text += (parent.text && " | ") + token.content;
    }
    const type = TYPES[token.type.replace(/_(?:open|close)$/, "")];
    if (!type) continue;
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    let [start, end] = token.map!;
    while (end > start + 1 && !lines[end - 1]?.trim()) end--;
    const level = type === "heading" ? +token.tag.slice(1) : 0;
    const block: Block = {
      type,
      start: firstLine + start,
      end: firstLine + end,
      level,
      text: token.content,
      children: [],
    };
    (parent?.children ?? top).push(block);
    if (token.nesting > 0) open.push(block);
  }
  return top;
}

/** Each of the blocks, followed by all the blocks within it. */
export function allBlocks(blocks: Block[]): Block[] {
  return blocks.flatMap((block) => [block, ...allBlocks(block.children)]);
}
