import { type Fields, splitFrontmatter } from "./frontmatter.ts";
import { headingText, type Line, plainLine, visibleLines } from "./lines.ts";
import { lastPart, linkKey, linksIn } from "./links.ts";
import { parseTask, type Task } from "./tasks.ts";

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
  const { fields, body } = splitFrontmatter(text);
  const name = lastPart(path).slice(0, -3);
  const isProject = fields.get("type")?.[0] === "project";
  const lines = visibleLines(isProject ? body.replace(PLACEHOLDERS, "") : body);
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
  for (const { text, code } of lines) {
    if (code) continue;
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
    title: takeTitle(fields, lines) || nameAsTitle(path, name),
    aliases: [...new Set([...fields.get("aliases") ?? [], ...listed("alias", "aliases", /,/)])],
    tags: [...tags].map((tag) => tag.toLowerCase()),
    fields,
    lines,
    links: [...links],
    tasks,
  };
}

/** Removes the opening heading from `lines` where it is the title. */
function takeTitle(fields: Fields, lines: Line[]): string | undefined {
  const usable = (title?: string) => title && !/\{\{|<%/.test(title) ? title : undefined;
  const stated = usable(fields.get("title")?.join(", "));
  const first = lines.findIndex(({ text }) => text.trim());
  const line = lines[first];
  const heading = line && !line.code && /^ {0,3}#\s/.test(line.text)
    ? usable(plainLine(headingText(line.text) ?? ""))
    : undefined;
  if (heading && (!stated || stated === heading)) lines.splice(first, 1);
  return stated ?? heading;
}

function nameAsTitle(path: string, name: string): string {
  return /^(?:_context|index|readme)$/i.test(name) && path.split("/").at(-2) || name;
}
