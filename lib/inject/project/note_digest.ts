import { splitFrontmatter } from "../../notes/frontmatter.ts";
import { allBlocks, type Block, readMarkdown } from "../../notes/markdown.ts";
import { statedStatus } from "../../notes/standing.ts";
import { parseTask } from "../../notes/tasks.ts";
import { firstLines, head, type Render, share } from "../../text/budget.ts";
import { clip, count } from "../../text/format.ts";

const OPENING_CHARS = 500;
const STATUS_CHARS = 900;
const OUTLINE_CHARS = 900;

/** The first paragraphs that say something, as breadcrumbs, embeds and labels do not. */
function opening(blocks: Block[]): string {
  const says = ({ type, text }: Block): boolean =>
    type === "paragraph" && !/^\[.\] |^[*_]*[^\s:]+(?: [^\s:]+)?:[:*_ ]/.test(text) &&
    text.slice(0, 2000).replace(/!?\[\[[^[\]]*\]\]|\[[^[\]]*\]\([^()]*\)|\P{L}/gu, "").length > 15;
  return allBlocks(blocks.slice(0, 12)).filter(says).slice(0, 2).map(({ text }) => text).join("\n");
}

function openTasks(blocks: Block[], lines: string[]): string[] {
  return allBlocks(blocks).flatMap(({ type, start }) => {
    const task = type === "item" ? parseTask(lines[start]!) : undefined;
    return task?.open && task.text ? [task] : [];
  }).sort((a, b) => b.priority - a.priority).map(({ text }) => `- [ ] ${clip(text, 200)}`);
}

/** Comments are gone from `lines`, so each heading's number is looked up in the file's own. */
function outline(blocks: Block[], lines: string[], original: string): Render {
  const numbers = new Map<string, number[]>();
  original.split("\n").forEach((line, at) => {
    const same = numbers.get(line) ?? numbers.set(line, []).get(line)!;
    same.push(at + 1);
  });
  const headings = blocks.filter(({ type }) => type === "heading").map(({ start, level, text }) => {
    const number = numbers.get(lines[start]!)?.shift();
    return { level, line: `${number ? `${number}: ` : ""}${"#".repeat(level)} ${clip(text, 80)}` };
  });
  return (room) => {
    const chars = Math.min(room, OUTLINE_CHARS);
    // Deeper levels go first, so that the outline covers the whole note.
    let shown = headings;
    for (let depth = 5; depth > 0 && shown.map(({ line }) => line).join().length > chars; depth--) {
      const shallower = shown.filter(({ level }) => level <= depth);
      if (shallower.length > 2) shown = shallower;
    }
    return list("Outline, by line number:", shown.map(({ line }) => line), "heading")(chars);
  };
}

function list(title: string, lines: string[], noun: string): Render {
  const more = (left: number): string => `(${count(left, `more ${noun}`)})`;
  return (chars) =>
    lines.length ? [title, ...firstLines(lines, chars - title.length, more)].join("\n") : "";
}

function passage(label: string, text: string, most: number): Render {
  const start = label && `${label}:${text.includes("\n") ? "\n" : " "}`;
  return (chars) => text && head(start + text, Math.min(most, chars));
}

/**
 * A long note's status, next step, opening, open tasks and outline, within `chars`. `text` is
 * what may be shown of the note, and `original` is the file, whose line numbers count.
 */
export async function digestNote(text: string, original: string, chars: number): Promise<string> {
  const note = splitFrontmatter(text);
  const blocks = readMarkdown(note.body);
  const lines = note.body.split("\n");
  const { status, next } = statedStatus(note, blocks);
  const tasks = openTasks(blocks, lines);
  const shownAsNext = (task: string): boolean => next.slice(0, 300).includes(task.slice(6));
  const parts = [
    passage("Status", status, STATUS_CHARS),
    passage("Next", next, STATUS_CHARS),
    passage("", opening(blocks), OPENING_CHARS),
    list("Open tasks:", tasks.filter((task) => !shownAsNext(task)), "open task"),
    outline(blocks, lines, original),
  ];
  const texts = await share(parts, chars, (part) => part.length);
  return texts.filter(Boolean).join("\n\n") || head(note.body.trim(), Math.min(chars, 1500));
}
