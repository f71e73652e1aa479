import { plainLine } from "../../vault/lines.ts";
import type { Note } from "../../vault/parse_note.ts";
import { excerpt } from "../excerpt.ts";
import { type Card, DAILY, type Facts, INBOX } from "./entry.ts";
import { ownDue } from "./facts.ts";
import { doneIn } from "./summary.ts";
import { urgentLineOf } from "./urgent_line.ts";

const MAX_TASKS = 12;
const MAX_DATED_TASKS = 500;

/** Properties that are about the file, or that are shown in other ways. */
export const BOOKKEEPING =
  /^(?:title|alias(?:es)?|tags?|cssclass(?:es)?|u?id|hash|date|time|created|updated|modified|capturedat|publish|private|(?:memory)?type|status|priority|source|cover|image)$/;

function properties({ fields }: Note): string {
  return [...fields].filter(([key, values]) => values.length && !BOOKKEEPING.test(key))
    .map(([key, values]) => `${key}: ${values.join(", ")}`).join("; ");
}

/** What a note without prose has: its headings, links or code. */
function outline({ lines }: Note): string {
  return lines.slice(0, 20).map(({ text }) => plainLine(text)).filter(Boolean).join("; ");
}

export function makeCard(note: Note, facts: Facts, summary: string, max: number): Card {
  const status = note.fields.get("status")?.[0]?.replace(/[[\]]/g, "").toLowerCase();
  const blocker = note.fields.get("blocked_by")?.join(", ");
  const urgentLine = facts.flags & INBOX ? urgentLineOf(note) : undefined;
  // A task is often its title and a link to its project.
  const fallback = (): string =>
    facts.kind === "task" ? note.title : properties(note) || outline(note);
  return {
    title: excerpt(note.title, 500),
    summary: excerpt(summary || fallback(), max),
    status: status &&
      excerpt(status === "blocked" && blocker ? `blocked by ${blocker}` : status, 100),
    urgentLine: urgentLine && excerpt(urgentLine, max),
    due: facts.firstDue && ownDue(note) || undefined,
    done: facts.flags & DAILY ? excerpt(doneIn(note, max), max) : undefined,
    tasks: note.tasks.filter(({ open }) => open)
      .sort((a, b) => b.priority - a.priority || +b.blocked - +a.blocked || +!a.due - +!b.due)
      .filter(({ due }, at) => at < (due ? MAX_DATED_TASKS : MAX_TASKS)).map((task) => ({
        ...task,
        text: excerpt(task.text, max),
      })),
  };
}
