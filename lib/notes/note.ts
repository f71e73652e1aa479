import { lastPart } from "../platform/paths.ts";
import type { VaultFormats } from "./formats.ts";
import { type Fields, splitFrontmatter } from "./frontmatter.ts";
import { blankCode } from "./literals.ts";
import { allBlocks, type Block, readMarkdown } from "./markdown.ts";
import { isFinishedState, isProjectWord, isStateKey, pageName, plainName } from "./names.ts";
import { isPrivate } from "./private_mark.ts";
import { parseTask, type Task, type TaskRules } from "./tasks.ts";
import { linkKey, linksIn, pagePath, plainLine, readableBody } from "./text.ts";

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
  /** The tags of its properties, and of lines near its top that hold nothing else. */
  labels: string[];
  /** Its frontmatter. */
  properties: Fields;
  /** Those, and the `key:: value` lines near its top, as Dataview and Logseq write them. */
  fields: Fields;
  private: boolean;
  /** Where it still has a template's placeholders or commands, if anywhere. */
  unfilled?: "title" | "text";
  /** What it says of its state, as plain names: by property, by tag, or on a labelled line. */
  states: string[];
  /** The body, less an opening heading that gives or repeats the title. */
  lines: Line[];
  blocks: Block[];
  body: string;
  /** Each once, as `linkKey` spells them. */
  links: string[];
  tasks: Task[];
}

const TOP_LINES = 25;

/** ClawVault links by a bare slug under these keys. */
const LINK_FIELDS = /^(?:related|depends_?on|blocked_by|blocks|owner|project|people|links|parent)$/;

/** The boxes with which ClawVault starts a project are not tasks. */
const PLACEHOLDERS = /^- \[.\] (?:Planning|In progress|Blocked|Done)$/gm;

/** Reads any text with LF line ends. Nothing in it is an error. */
export function parseNote(path: string, text: string, formats?: VaultFormats): Note {
  const { fields: properties, body: written } = splitFrontmatter(text);
  const name = pageName(path);
  const isProject = properties.get("type")?.[0] === "project";
  const body = readableBody(isProject ? written.replace(PLACEHOLDERS, "") : written);
  const blocks = readMarkdown(body);
  const lines = linesOf(body, blocks);
  const top = topOf(lines);
  const fields = new Map([...inlineFields(top), ...properties]);
  const listed = (key: string, plural: string, separator: RegExp): string[] => {
    const values = fields.get(plural) ?? fields.get(key) ?? [];
    return (values.length === 1 ? values[0]!.split(separator) : values)
      .map((value) => value.trim()).filter(Boolean);
  };
  const tags = new Set(listed("tag", "tags", /[, ]/).map((tag) => tag.replace("#", "")));
  const labels = [...tags, ...tagLines(top)].map((tag) => tag.toLowerCase());
  const links = new Set<string>();
  const tasks: Task[] = [];
  const isBoard = properties.has("kanban-plugin");
  const archive = isBoard ? archiveStart(blocks) : Infinity;
  const rules = isBoard ? boardRules(written, formats) : formats;
  const unfilled = unfilledPart(fields, written);
  for (const [key, values] of properties) {
    for (const value of values) {
      if (value.includes("[")) linksIn(value, path).forEach((link) => links.add(link));
      else if (LINK_FIELDS.test(key)) links.add(linkKey(value));
    }
  }
  for (const [at, { text, type, number }] of lines.entries()) {
    if (type === "code") continue;
    linksIn(text, path).forEach((link) => links.add(link));
    const task = parseTask(text, rules, () => continuation(lines, at));
    if (task?.text) tasks.push(number < archive ? task : { ...task, open: false });
    if (task) continue;
    if (text.includes("#", 1) || text[0] === "#" && text[1] !== " ") {
      for (const [, tag] of text.matchAll(/`[^`]*`|(?:^|\s)#([\w\u00c0-\uffff/-]+)/g)) {
        if (tag && Number.isNaN(+tag)) tags.add(tag);
      }
    }
  }
  return {
    path,
    name,
    title: withoutNamespace(takeTitle(fields, lines, blocks, unfilled), path) ||
      nameAsTitle(path, name),
    aliases: [
      ...new Set(
        [...fields.get("aliases") ?? [], ...listed("alias", "aliases", /,/)].map((alias) =>
          alias.replace(/^\[\[(.*)\]\]$/, "$1")
        ),
      ),
    ],
    tags: [...tags].map((tag) => tag.toLowerCase()),
    labels,
    properties,
    fields,
    private: isPrivate(text),
    unfilled,
    states: statesOf(fields, labels, top),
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

/** The lines that belong to the list item at `at`, where Logseq has a task's dates. */
function continuation(lines: Line[], at: number): string {
  const below = lines.slice(at + 1, at + 8);
  const end = below.findIndex(({ text }) => /^(?:\S|\s*[-*+](?: |$))/.test(text));
  return below.slice(0, end < 0 ? undefined : end).map(({ text }) => text).join("\n");
}

/** Kanban keeps its archive under a heading after a rule. The heading is in the user's language. */
function archiveStart(blocks: Block[]): number {
  return blocks.find(({ type }, at) => type === "rule" && blocks[at + 1]?.type === "heading")
    ?.start ?? Infinity;
}

/** A board may have a date format of its own, in the settings at its end. */
function boardRules(written: string, formats?: VaultFormats): TaskRules {
  const own = /"date-format": ?"([^"]+)"/.exec(written)?.[1];
  return { ...formats, cardDate: own ?? formats?.cardDate };
}

function unfilledPart(fields: Fields, written: string): Note["unfilled"] {
  const isUnfilled = (text: string): boolean => text.includes("{{") || text.includes("<%");
  if (isUnfilled(fields.get("title")?.[0] ?? /^\s*# .*/.exec(written)?.[0] ?? "")) return "title";
  const values = [...fields.values()].flat();
  return values.some(isUnfilled) || isUnfilled(written) && isUnfilled(blankCode(written))
    ? "text"
    : undefined;
}

/** Logseq repeats a page's whole name as its title. */
function withoutNamespace(title: string | undefined, path: string): string | undefined {
  return title && pagePath(path) !== path ? lastPart(title) : title;
}

/** Removes the opening heading from `lines` where it is the title. */
function takeTitle(
  fields: Fields,
  lines: Line[],
  blocks: Block[],
  unfilled: Note["unfilled"],
): string | undefined {
  if (unfilled === "title" && !fields.has("title")) return undefined;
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

/** The lines near the top, up to the first subheading. Below that, a label is about its section. */
function topOf(lines: Line[]): string[] {
  const top = lines.slice(0, TOP_LINES);
  const end = top.findIndex(({ type }, at) => at > 0 && type === "heading");
  return top.slice(0, end < 0 ? undefined : end).filter(({ type }) => type !== "code")
    .map(({ text }) => text.slice(0, 500));
}

function inlineFields(top: string[]): [string, string[]][] {
  return top.filter((line) => line.includes("::")).flatMap((line) => {
    const [, key, value] = /^[>*\- \t]*([^\s:*]{1,20})\**:: *(.+)/.exec(line) ?? [];
    return key ? [[key.toLowerCase(), [value!.trim()]]] : [];
  });
}

function tagLines(top: string[]): string[] {
  return top.filter((line) => /^(?:[\w*]{1,12}:[:*]* *)?(?:#[^\s#,]+(?:[ ,]+|$))+$/.test(line))
    .flatMap((line) => line.match(/(?<=#)[^\s#,]+/g)!);
}

/** `[[Categories/Projects|All]]` as `Projects`. */
export function unlinked(value: string): string {
  return lastPart(value.replace(/^\[+|[|\]#].*/gs, ""));
}

/** The values of the properties whose keys pass the test. */
export function valuesOf(fields: Fields, test: (key: string) => boolean): string[] {
  return [...fields].flatMap(([key, values]) => test(key) ? values : []);
}

function statesOf(fields: Fields, labels: string[], top: string[]): string[] {
  const tagged = labels.filter((tag) => tag.includes("/")).map((tag) => tag.split("/"))
    .filter(([kind]) => isStateKey(kind!) || isProjectWord(plainName(kind!)));
  const stated = [
    ...valuesOf(fields, isStateKey).map(unlinked),
    ...tagged.map((tag) => tag[1]!),
    ...[...fields].flatMap(([key, [value]]) => /^(?:true|yes)$/i.test(value ?? "") ? key : [])
      .filter(isFinishedState),
  ];
  const labelled = (line: string): string[] => {
    const [, label = "", value] = /^[^a-z]{0,10}?([^:：|*_]{2,20}?)[*_ ]*[:：|](.*)/i.exec(line) ??
      [];
    return value && isStateKey(label.trim().toLowerCase()) ? [value] : [];
  };
  return (stated.length ? stated : top.flatMap(labelled).slice(0, 1)).map(plainName);
}

/** Whether the note says that it is done, cancelled or superseded. */
export function isFinished({ states }: Note): boolean {
  return states.some(isFinishedState);
}
