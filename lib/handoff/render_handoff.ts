import { KINDS, TITLES } from "./headings.ts";
import { type Entry, isOpen, type Note } from "./note.ts";

/** Obsidian's block ids and the Tasks plugin's fields work only at the end of the line. */
const TRAILER = / (?:📅|⏳|🛫|➕|🔁|🔺|⏫|🔼|🔽|⏬|🆔|⛔|\^[\w-]{1,40}$)/;

export function renderEntry(entry: Entry): string {
  const { prose, mark, text, details, since } = entry;
  if (prose) return text;
  if (!isOpen(entry)) return [`- ${text}`, ...details].join("\n");
  const end = text.match(TRAILER)?.index ?? text.length;
  const dated = `${text.slice(0, end)}${since && ` (since ${since})`}${text.slice(end)}`;
  return [`- [${mark || " "}] ${dated.trimStart()}`, ...details].join("\n");
}

/** Our sections that have entries, each entry under its subheading. */
export function renderEntries(entries: Entry[], emptyToo = false): string[] {
  return KINDS.flatMap((kind) => {
    const groups = new Map<string, Entry[]>([["", []]]);
    for (const entry of entries) {
      if (entry.kind !== kind) continue;
      if (!groups.get(entry.group)?.push(entry)) groups.set(entry.group, [entry]);
    }
    const parts = [...groups].flatMap(([group, members]) => [
      group && `### ${group}`,
      members.map((entry, at) =>
        (at && (entry.prose || members[at - 1]!.prose) ? "\n" : "") + renderEntry(entry)
      ).join("\n"),
    ]).filter(Boolean);
    return parts.length || emptyToo ? [`## ${TITLES[kind]}`, ...parts] : [];
  });
}

export function renderSections({ sections }: Pick<Note, "sections">): string[] {
  return sections.flatMap(({ title, day, body }) => [`## ${title}${day && ` (from ${day})`}`, body])
    .filter(Boolean);
}

export function renderHandoff(note: Note): string {
  const frontmatter = ["---", ...note.properties.values(), "---"].join("\n");
  const parts = [`# ${note.title}`, ...renderEntries(note.entries, true), ...renderSections(note)];
  return `${frontmatter}\n\n${parts.join("\n\n")}\n`;
}
