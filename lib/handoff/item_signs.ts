// What a single block says of itself: that it is a task, that it is closed, or that it is a group.
import { isStruckOut, readCheckbox } from "../vault/tasks.ts";
import { EARLIER } from "./marks.ts";
import { BOLD, INTRO } from "./normalise.ts";
import { descendants, isHeading, type OutlineNode } from "./outline.ts";

export const TICK = /^\**[✅✔✓☑]\ufe0f? */;
/** A row or a heading has its status anywhere. */
const DONE_STATUS = /[✅✔✓☑]|(?:\| |[—–(] ?)\**(?:done|fixed|resolved)\W*(?:$|\|)/i;
const PENDING_CELL =
  /^\W{0,6}(?:⬜|⏳|☐|🔲|🚧|(?:not (?:started|done|implemented)|to ?do|pending|in progress|blocked|planned|deferred)\W*$)/iu;
const PENDING_ITEM = /^\**(?:[⬜⏳☐]|🔲|🚧|TODO\b)/;
/** "None", "No known blockers", "Nothing for now", "-" */
const PLACEHOLDER =
  /^[\s(_*]{0,4}(?:(?:none|nothing|n\/a|no (?:known |open |current )?(?:blocker|issue|question)s?)(?: (?:yet|pending|known|currently|for now|at (?:this time|the moment)|this session))?|[-–—]|なし|无|없음|нет)?[\s.)_*]{0,4}$/i;
/** "2. Choose a printer", "P1.4", "#18", "Step 3" */
const NUMBERED =
  /^\W{0,4}(?:\d+[.):]|#\d|[A-Z]{1,4}-?\d|(?:Step|Task|Option|Issue|Bug|Priority) #?\w\b)|^(?:🔲|⬜|☐)/;
/** A subheading that explains the work around it. */
export const BACKGROUND =
  /^\W*(?:why|context|background|notes?|references?|(?:key |relevant )?files)\W*$/i;

/** Whether it has an unticked box, or a status that says so. It is then open under any heading. */
export function saysOpen({ type, text }: OutlineNode): boolean {
  if (type === "row") return text.split(" | ").some((cell) => PENDING_CELL.test(cell));
  if (type !== "item") return false;
  const box = readCheckbox(text);
  return box ? !!box.rest && /open|moved/.test(box.state) : PENDING_ITEM.test(text);
}

/** Whether it is ticked, cancelled or struck out, or says only "None". `text` has no checkbox. */
export function saysClosed(node: OutlineNode, text: string): boolean {
  if (node.headEnd === node.end && PLACEHOLDER.test(text)) return true;
  if (isStruckOut(text.replace(/^#?\d+(?:\.| \|) /, ""))) return true;
  const box = node.type === "item" && readCheckbox(node.text);
  if (box) return box.state === "done" || box.state === "cancelled";
  return (node.type === "item" ? TICK : DONE_STATUS).test(text) && !/[❌⬜⏳]/.test(text);
}

/** Prose is an item only where its section has nothing else, and does not say "None". */
export function hasOnlyProse({ level, children }: OutlineNode): boolean {
  return level < INTRO &&
    children.every(({ type, text }) =>
      /paragraph|other/.test(type) && !/^\W{0,4}(?:none|nothing|なし|无|없음)/i.test(text)
    );
}

function mustBeGroup(node: OutlineNode): boolean {
  const { text, meaning, children } = node;
  return EARLIER.test(text) || BACKGROUND.test(text) || !!meaning?.plain && !meaning.topic ||
    children.some((child) => child.type === "quote" && child.children.length) ||
    descendants(node).some((inner) => inner.type === "item" && saysOpen(inner));
}

/** Whether a subheading among open work is one item with its text, and not a group of items. */
export function isItemHeading(node: OutlineNode): boolean {
  const { level, text, meaning, children: [first] } = node;
  if (mustBeGroup(node)) return false;
  if (NUMBERED.test(text)) return level < BOLD || !meaning;
  if (level === INTRO || level === BOLD && (!first || !!meaning)) return false;
  const opensWithProse = !first || /paragraph|other/.test(first.type) ||
    first.level === INTRO && !/[:：]\W*$/.test(first.text);
  if (opensWithProse) return true;
  // A group has a short name, such as "Backend". A longer one says what is to be done.
  const isLong = text.replace(/\(.*/, "").trim().split(/\s+/).length > 3;
  return isLong && isHeading(node) && !meaning?.plain && !isHeading(first);
}
