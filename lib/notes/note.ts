import { lastPart } from "../platform/paths.ts";
import { type Fields, splitFrontmatter } from "./frontmatter.ts";
import { allBlocks, type Block, readMarkdown } from "./markdown.ts";
import { parseTask, type Task } from "./tasks.ts";
import { linkKey, linksIn, plainLine, readableBody } from "./text.ts";

/** A line of a note's body that is not blank, a rule or a fence. */
export interface Line {
  /** As written, but for a heading's marks. */
  text: string;
  /** Its index among the lines of `readableBody`. */
  number: number;
  /** A "wrapped" line continues the paragraph of the line before it. */
  type: "heading" | "code" | "text" | "wrapped";
}

/** A note as Obsidian or ClawVault would read it. */
export interface Note {
  path: string;
  /** The file's name without `.md`. */
  name: string;
  title: string;
  aliases: string[];
  /** Lower case, without `#`. One on a task's line is the task's, and not among these. */
  tags: string[];
  fields: Fields;
  /** The body, less an opening heading that gives or repeats the title. */
  lines: Line[];
  blocks: Block[];
  body: string;
  /** Each once, as `linkKey` spells them. */
  links: string[];
  tasks: Task[];
}

/** ClawVault links by a bare slug under these keys. */
const LINK_FIELDS = /^(?:related|depends_?on|blocked_by|blocks|owner|project|people|links|parent)$/;

/** The boxes with which ClawVault starts a project are not tasks. */
const PLACEHOLDERS = /^- \[.\] (?:Planning|In progress|Blocked|Done)$/gm;

/** Reads any text with LF line ends. Nothing in it is an error. */
export function parseNote(path: string, text: string): Note {
  const { fields, body: written } = splitFrontmatter(text);
  const name = lastPart(path).slice(0, -3);
  const isProject = fields.get("type")?.[0] === "project";
  const body = readableBody(isProject ? written.replace(PLACEHOLDERS, "") : written);
  const blocks = readMarkdown(body);
  const lines = linesOf(body, blocks);
  const listed = (key: string, plural: string, separator: RegExp): string[] => {
    const values = fields.get(plural) ?? fields.get(key) ?? [];
    return (values.length === 1 ? values[0]!.split(separator) : values)
      .map((value) => value.trim()).filter(Boolean);
  };
  const tags = new Set(listed("tag", "tags", /[, ]/).map((tag) => tag.replace("#", "")));
  const links = new Set<string>();
  const tasks: Task[] = [];
  for (const [key, values] of fields) {
    for (const value of values) {
      if (value.includes("[")) linksIn(value, path).forEach((link) => links.add(link));
      else if (LINK_FIELDS.test(key)) links.add(linkKey(value));
    }
  }
  for (const { text, type } of lines) {
    if (type === "code") continue;
    if (text.includes("[")) {
      linksIn(text, path).forEach((link) => links.add(link));
      const task = parseTask(text);
      if (task?.text) tasks.push(task);
      if (task) continue;
    }
    if (text.includes("#", 1) || text[0] === "#" && text[1] !== " ") {
      for (const [, tag] of text.matchAll(/`[^`]*`|(?:^|\s)#([\w\u00c0-\uffff/-]+)/g)) {
        if (tag && Number.isNaN(+tag)) tags.add(tag);
      }
    }
  }
  return {
    path,
    name,
    title: takeTitle(fields, lines, blocks) || nameAsTitle(path, name),
    aliases: [...new Set([...fields.get("aliases") ?? [], ...listed("alias", "aliases", /,/)])],
    tags: [...tags].map((tag) => tag.toLowerCase()),
    fields,
    lines,
    blocks,
    body,
    links: [...links],
    tasks,
  };
}

function linesOf(body: string, blocks: Block[]): Line[] {
  const lines = body.split("\n").map((text, number): Line => ({ text, number, type: "text" }));
  for (const { type, start, end, text } of allBlocks(blocks)) {
    if (type !== "paragraph" && type !== "heading" && type !== "code" && type !== "rule") continue;
    const [first, ...rest] = lines.slice(start, end) as [Line, ...Line[]];
    if (type === "rule") first.text = "";
    else if (type === "code") {
      // People indent lists and prose freely, so only a fence makes code.
      if (!/^[\s>*+\d.)-]*(?:```|~~~)/.test(first.text)) continue;
      first.text = "";
      for (const line of rest) line.type = "code";
      if (/^[\s>]*[`~]{3,}\s*$/.test(rest.at(-1)?.text ?? "")) rest.at(-1)!.text = "";
    } else {
      for (const line of rest) line.type = "wrapped";
      if (type === "heading" && rest.length) rest.at(-1)!.text = "";
      // Several lines above a rule are a paragraph that lacks its blank line.
      if (type === "heading" && rest.length < 2) Object.assign(first, { type, text });
    }
  }
  return lines.filter(({ text }) => text.trim());
}

/** Removes the opening heading from `lines` where it is the title. */
function takeTitle(fields: Fields, lines: Line[], blocks: Block[]): string | undefined {
  const usable = (title?: string) => title && !/\{\{|<%/.test(title) ? title : undefined;
  const stated = usable(fields.get("title")?.join(", "));
  const heading = blocks[0]?.level === 1 && lines[0]?.type === "heading" &&
      lines[0].number === blocks[0].start
    ? usable(plainLine(`# ${lines[0].text}`))
    : undefined;
  if (heading && (!stated || stated === heading)) lines.shift();
  return stated ?? heading;
}

function nameAsTitle(path: string, name: string): string {
  return /^(?:_context|index|readme)$/i.test(name) && path.split("/").at(-2) || name;
}
