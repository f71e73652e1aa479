import { clip, oneLine } from "../text/phrases.ts";
import { localDay, parseDate, statedDate } from "../vault/dates.ts";
import { splitFrontmatter } from "../vault/frontmatter.ts";
import { type Block, isClosed, joinBlocks, LABEL, readBlocks, RULE } from "./blocks.ts";
import { dayIn, type Kind, readTitle, withoutDate } from "./headings.ts";
import { newestSession, sessionTime } from "./newest_session.ts";
import { DATE_LABEL, type Entry, FROM, type Note, SINCE } from "./note.ts";

/** A heading that is still open, and what holds below it. */
interface Scope {
  level: number;
  day: string;
  group: string;
  kind?: Kind;
  /** The unknown section that it belongs to. */
  blocks?: Block[];
}

const PLACEHOLDER =
  /^[\s(_*]{0,4}(?:none|nothing|n\/a|[-–—])?(?: (?:yet|pending|for now|this session))?[\s.)_*]{0,4}$/i;

/** Both sides of a merge that git could not finish count, as doubled headings do. */
function withoutConflictMarks(text: string): string {
  return /^<{7} /m.test(text) ? text.replace(/^(?:[<>|]{7} .*|={7})$\n?/gm, "") : text;
}

function readProperties(frontmatter: string): Map<string, string> {
  const properties = new Map<string, string>();
  for (
    const lines of frontmatter.trim().split("\n").slice(1, -1).join("\n").split(/\n(?=[^\s-])/)
  ) {
    const key = lines.split(":", 1)[0]!.toLowerCase();
    const earlier = properties.get(key);
    if (lines) properties.set(key, earlier ? `${earlier}\n${lines}` : lines);
  }
  return properties;
}

/** The heading above all others is the note's title, not a section. */
function findTitle(blocks: Block[]): Block | undefined {
  const [first, ...others] = blocks.filter((block) => block.type === "heading");
  if (!first || first.level > 2 || readTitle(first.title) || FROM.test(first.title)) return;
  const above = first.level === 1 && others[0]?.level !== 1;
  return above || /^\W*(?:(?:last )?session|handoff)\b(?! notes)/i.test(first.title)
    ? first
    : undefined;
}

function below({ group }: Scope, title: string): string {
  return group && title ? `${group} › ${title}` : group || title;
}

function toEntry(block: Block, kind: Kind, { group, day }: Scope): Entry {
  if (block.type !== "item") {
    const text = block.lines.join("\n");
    return { kind, group, prose: true, mark: "", text, details: [], since: day };
  }
  const since = block.text.match(SINCE)?.[1] ?? day;
  // Items are told apart by their words, so a bare bullet borrows those below it.
  const text = block.text.replace(SINCE, "").trim() || clip(oneLine(block.details.join(" ")), 60);
  return { kind, group, mark: block.mark, text, details: block.details, since };
}

/**
 * Reads a handoff with LF line ends, whoever wrote it. `day` dates whatever has no date of its
 * own. Of several sessions only the newest is read, unless `whole` is set.
 */
export function parseHandoff(markdown: string, day: string, whole = false): Note {
  const text = withoutConflictMarks(markdown);
  const split = splitFrontmatter(text);
  const all = readBlocks(split.body);
  const blocks = whole ? all : newestSession(all, parseDate(statedDate(split) ?? ""));
  const properties = readProperties(text.slice(0, text.length - split.body.length));
  const note: Note = { properties, day, entries: [], closed: [], sections: [] };
  const titleBlock = findTitle(blocks);
  const top: Scope = { level: 0, day, group: "", blocks: [] };
  const sections = [{ title: "Notes", scope: top }];
  const scopes = [top];
  /** Subheadings that nothing has come under yet. */
  const bare = new Set<Scope>();

  function enter(level: number, title: string, at: number): void {
    while (scopes.at(-1)!.level >= level) scopes.pop();
    const outer = scopes.at(-1)!;
    const block = blocks[at]!;
    const from = title.match(FROM);
    const known = from ? undefined : readTitle(title);
    const time = sessionTime(blocks, at);
    const scope: Scope = { ...outer, level };
    if (block === titleBlock) {
      note.title = title;
      top.day = dayIn(title) ?? day;
      return;
    } else if (known) {
      Object.assign(scope, {
        kind: known.kind,
        group: below(outer, known.remark),
        blocks: undefined,
      });
      scope.day = dayIn(title) ?? outer.day;
    } else if (outer.kind && !from) scope.group = below(outer, title);
    else if (outer !== top && !from) {
      const lines = level < LABEL ? [`${"#".repeat(Math.max(3, level))} ${title}`] : block.lines;
      outer.blocks!.push({ ...block, lines });
    } else {
      const session = time !== undefined || /session|handoff/i.test(title);
      Object.assign(scope, { kind: undefined, blocks: [], group: session ? "" : title });
      scope.day = from?.[1] ?? (time === undefined ? outer.day : localDay(time));
      sections.push({ title: title.replace(FROM, ""), scope });
    }
    scopes.push(scope);
    if (scope.kind && scope.group !== outer.group) bare.add(scope);
  }

  blocks.forEach((block, at) => {
    if (block.type === "heading") return enter(block.level, block.title, at);
    const scope = scopes.at(-1)!;
    const item = block.type === "item" ? block : undefined;
    // An empty checkbox is unfinished even among what was done, and before any heading too.
    const kind = scope.kind
      ? item?.kind ?? (scope.kind === "done" && item?.mark === " " ? "next" : scope.kind)
      : scope === top
      ? item?.kind ?? (item?.mark ? "next" : undefined)
      : undefined;
    if (!kind) {
      const dated = scope === top && (!item || block.lines.length === 1);
      const lines = block.lines.map((line) => dated && isDateLine(line) ? "" : line);
      // A rule that comes to stand right below a line of text would make that a heading.
      const gap = block.gap || block.type === "text" && scope.blocks!.at(-1)?.type === "text";
      if (lines.some(Boolean)) scope.blocks!.push({ ...block, lines, gap });
      return;
    }
    const entry = toEntry(block, kind, scope);
    if (!entry.details.length && (PLACEHOLDER.test(entry.text) || RULE.test(entry.text))) return;
    (item && kind !== "done" && isClosed(entry) ? note.closed : note.entries).push(entry);
    for (const above of scopes) bare.delete(above);
  });

  for (const { kind, group, day } of bare) {
    const words: Block = { type: "text", lines: [`_${group}_`], gap: true };
    note.entries.push(toEntry(words, kind!, { ...top, day }));
  }

  for (const { title, scope } of sections) {
    const inner = scope.blocks!;
    while (inner.length && RULE.test(inner.at(-1)!.lines[0]!)) inner.pop();
    const body = joinBlocks(inner).replace(/^\n+/, "").trimEnd();
    if (body || scope !== top) note.sections.push({ title, day: scope.day, body });
  }
  return note;
}

/** The frontmatter takes over from a line that gives only the note's date. */
function isDateLine(line: string): boolean {
  return DATE_LABEL.test(line) && /^[\W\d]*$/.test(withoutDate(line.replace(DATE_LABEL, "")));
}
