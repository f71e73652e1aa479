import type { Paint } from "../platform/io.ts";
import { localTime } from "../text/dates.ts";
import { count, oneLine } from "../text/format.ts";
import { ago, type Memory } from "./describe.ts";
import type { RecallResult } from "./recall.ts";
import { SECTIONS } from "./sections.ts";

/** Whether the link's own words already give the title. */
function tellsTitle(link: string, title: string): boolean {
  const name = link.toLowerCase();
  const words = title.toLowerCase().split(/[\s:,.()/-]+/);
  return words.filter((word) => name.includes(word)).length * 2 >= words.length;
}

function line({ label, link, file, title, snippet, remark }: Memory, paint: Paint): string {
  const repeats = tellsTitle(link, title) || snippet.startsWith(title) ||
    /^Last session/i.test(title);
  const said = [repeats ? "" : title, snippet].filter(Boolean).join(": ");
  // A code span that was cut open would swallow the path.
  const text = said.split("`").length % 2 ? said : `${said}\``;
  const name = paint("cyan", `[[${oneLine(link)}]]`);
  return `- **${label}:** ${name}${text && ` - ${text}`}${remark && ` (${remark})`} ${
    paint("dim", `\`${file}\``)
  }`;
}

/** Says that the deadline cut the index short, or "" if it did not. */
function shortfall({ partial, unread }: RecallResult): string {
  if (!partial) return "";
  return unread
    ? `*Partial: ${count(unread, "note")} not indexed yet. Indexing continues next time.*`
    : "*Partial: there was no time to list every note. `ctxhook recall` has no deadline.*";
}

/** The Markdown block, or "" with nothing to say. `under` gives a line to put below a memory. */
export function formatBlock(
  found: RecallResult,
  paint: Paint = (_, text) => text,
  under?: (memory: Memory) => string,
): string {
  const { profile, memories, previous, now, lastActiveAt } = found;
  const total = memories.length + (previous ? 1 : 0);
  if (!total && !found.partial) return "";
  // Under a query the best match comes first, whichever section it is in.
  const sections = new Map<string, string[]>();
  if (previous) sections.set("Previous Session Summary", previous.summary);
  else if (profile === "handoff" && lastActiveAt && !found.query) {
    sections.set("Previous Session Summary", [`- **Ended:** ${ago(lastActiveAt, now)}`]);
  }
  if (!found.query) { for (const { title } of SECTIONS[profile]) sections.set(title, []); }
  if (previous) {
    const more = previous.nextCount - previous.next.length;
    sections.set("Next Steps", [
      ...previous.next,
      ...more ? [`- And ${more} more in the handoff`] : [],
    ]);
  }
  for (const memory of memories.toSorted((a, b) => b.score - a.score)) {
    const lines = sections.get(memory.section.title) ?? [];
    lines.push(line(memory, paint), ...under ? [under(memory)] : []);
    sections.set(memory.section.title, lines);
  }
  if (previous?.notes.length) {
    sections.set("Handoff Notes", [...previous.notes, ...sections.get("Handoff Notes") ?? []]);
  }
  const name = `${profile[0]!.toUpperCase()}${profile.slice(1)} Profile`;
  return [
    paint("bold", `# Session Context (${found.auto ? "Auto-Selected: " : ""}${name})`),
    ...[...sections].filter(([, lines]) => lines.length)
      .map(([title, lines]) => [paint("bold", `## ${title}`), ...lines].join("\n")),
    shortfall(found),
    paint(
      "dim",
      `*Context generated: ${localTime(now)} | Profile: ${profile} | Memories: ${total}*`,
    ),
  ].filter(Boolean).join("\n\n");
}

/** Why this profile, and what was searched. */
export function explainChoice({ profile, reason, size, query, memories }: RecallResult): string {
  const silent = query && !memories.length
    ? "\nNo note has enough of the query's words to be about it."
    : "";
  return `Profile: ${profile}, because ${oneLine(reason)}.\nRanked ${
    count(size, "note")
  }.${silent}`;
}

export function explainScore({ score, parts, note }: Memory): string {
  const sum = Object.entries(parts).map(([name, value]) => `${name} ${value.toFixed(3)}`);
  return `  score ${score.toFixed(3)} = ${sum.join(" + ")} (${oneLine(note.path)})`;
}
