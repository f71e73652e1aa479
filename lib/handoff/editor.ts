import { Failure } from "../platform/failure.ts";
import { findAlike, findItem, type Likeness, statedDone, writtenAgain } from "./compare_items.ts";
import { isOpenKind } from "./heading_words.ts";
import { type Addition, findTargets, fitsIn, insertSections, readAddition } from "./insert.ts";
import { LineEdits } from "./line_edits.ts";
import { FIRST_SEEN, FROM, SINCE, writeFirstSeen } from "./marks.ts";

import { excerpt, type OutlineNode } from "./outline.ts";
import { pickUp } from "./pick_up.ts";
import { propertyLines, setProperties, takesProperties } from "./properties.ts";
import { accumulates, type Handoff, type HandoffEntry, readHandoff } from "./read.ts";
import { allBut, isLogged, removeNodes } from "./remove.ts";

/** A handoff while a save changes it, step by step. No step changes a line that stays. */
export class HandoffEditor {
  handoff: Handoff;
  /** The pieces of text that have left, for the history. */
  readonly left: string[] = [];
  readonly closed: HandoffEntry[] = [];
  readonly alike: Likeness[] = [];
  /** When each open item, decision and section first appeared, by id. */
  #days = new Map<string, string>();
  #properties = new Map<string, string[]>();

  /** `day` is the day on which the text was written. */
  constructor(public text: string, private day: string) {
    this.handoff = readHandoff(text, day);
    const { open, decisions, sections } = this.handoff;
    for (const { id, day } of [...sections, ...decisions, ...open]) this.#days.set(id, day);
  }

  /** Takes over the new items and the ticks of a conflict copy. */
  pickUp(copy: Handoff, history: Handoff[]): void {
    const { items, text, ticked } = pickUp(copy, this.handoff, history);
    this.#close(ticked);
    const days = new Map(items.map(({ id, day }) => [id, day]));
    if (text) this.#insert({ ...readHandoff(text, copy.day, days), byKind: true, sections: [] });
  }

  /** Closes items, and removes sections by id. Throws if a name means nothing, or several. */
  resolve(names: string[]): void {
    const { sections, open } = this.handoff;
    const named = sections.filter(({ id }) => names.includes(id));
    const items = names.filter((name) => !named.some(({ id }) => id === name))
      .map((name) => findItem(this.handoff, name));
    const emptied = named.flatMap(({ node }) => node.children.length ? node.children : node);
    this.#close(items, allBut(emptied, nodesOf(open)));
  }

  /** On a later day, the last session's work and the items that were ticked go to the history. */
  beginDay(day: string): void {
    if (day === this.day) return;
    const { tops, entries } = this.handoff;
    const work = tops.filter((node) => accumulates(node) && node.meaning!.kind === "done")
      .flatMap(({ children }) => children);
    const ticked = entries.filter(({ kind, closed, node }) =>
      isOpenKind(kind) && closed && node.type === "item"
    );
    const outdated = [...work, ...nodesOf(ticked)].filter((node) => !isLogged(this.handoff, node));
    this.day = day;
    this.#remove(allBut(outdated, this.#lasting()));
  }

  /** Adds Markdown. With `byKind`, its headings stand for any section of their kind. */
  add(markdown: string, byKind = false): void {
    const addition = { ...readAddition(markdown, this.day), byKind };
    for (const [key, numbers] of propertyLines(addition)) {
      this.#properties.set(key, numbers.map((at) => addition.lines[at]!));
    }
    const { entries } = addition;
    const before = this.handoff.entries.filter(({ closed }) => !closed);
    const again = writtenAgain(
      before.filter(({ kind, day }) => kind !== "done" || day === this.day),
      entries,
    );
    for (const [old, entry] of again) if (old.day < entry.day) entry.day = old.day;
    const others = before.filter((entry) => isOpenKind(entry.kind) && !again.has(entry));
    const done = new Set(statedDone(others, entries));
    const staying = others.filter((item) => !done.has(item));
    const repeated = new Set(again.values());
    const added = entries.filter((entry) => !repeated.has(entry) && entry.kind !== "decisions");
    this.alike.push(...findAlike(staying, added));
    for (const item of done) this.closed.push(item);

    const targets = [...findTargets(this.handoff, addition)];
    const replaced = targets.filter(([node]) => !accumulates(node)).flatMap(([, old]) => old)
      .flatMap((node) => node.children.length ? node.children : node);
    const headings = new Set(
      targets.flatMap(([node, old]) => old.find((one) => fitsIn(one, node)) ?? []),
    );
    // What is only written again has not left the file, and would swell the history.
    const moved = [...again].filter(([old, entry]) => old.text === entry.text).map(([old]) =>
      old.node
    );
    const [listedAgain, restated] = [true, false].map((open) =>
      nodesOf([...again.keys()].filter(({ kind }) => isOpenKind(kind) === open))
    );
    const leaving = [
      ...allBut([...replaced, ...restated!], nodesOf(staying)),
      ...listedAgain!,
      ...nodesOf([...done]),
    ];
    this.#remove(leaving.filter((node) => !headings.has(node)), headings, new Set(moved));
    if (addition.title) {
      this.#setTitle(addition.lines.slice(addition.title.start, addition.title.headEnd));
    }
    this.#insert(addition);
  }

  /** The finished text, and the lines of its old properties that are no longer in it. */
  finish(values: Record<string, string>): { text: string; replaced: string[] } {
    if (!takesProperties(this.text, this.handoff)) {
      if (!this.#properties.size) return { text: this.text, replaced: [] };
      throw new Failure({
        code: "handoff-properties",
        message: "Cannot add properties to this handoff: its own are not plain YAML.",
        fix: "Leave the frontmatter out of the new text.",
      });
    }
    const { open, decisions, sections, logged } = this.handoff;
    const undated = [...open, ...decisions, ...sections.filter(({ node }) => !logged.has(node))]
      .filter(({ node }) => !SINCE.test(node.text) && !FROM.test(node.text));
    const firstSeen = writeFirstSeen(new Map(undated.map(({ id, day }) => [id, day])));
    const properties = new Map(this.#properties);
    for (const [key, value] of Object.entries({ ...values, [FIRST_SEEN]: firstSeen })) {
      properties.set(key, value ? [`${key}: ${value}`] : []);
    }
    const { text, replaced } = setProperties(this.text, this.handoff, properties);
    return { text, replaced: replaced.filter((line) => !line.startsWith(FIRST_SEEN)) };
  }

  #update(text: string): void {
    this.text = text;
    this.handoff = readHandoff(text, this.day, this.#days);
  }

  /** What no tidying may take. */
  #lasting(): OutlineNode[] {
    return nodesOf(this.handoff.entries.filter(({ kind, closed }) => isOpenKind(kind) && !closed));
  }

  #close(items: HandoffEntry[], alsoRemove: OutlineNode[] = []): void {
    const ids = new Set(items.map(({ id }) => id));
    for (const item of new Set(items)) this.closed.push(item);
    // An item that stands in the file twice is listed once.
    this.#remove([
      ...nodesOf(this.handoff.entries.filter(({ id, kind }) => ids.has(id) && isOpenKind(kind))),
      ...alsoRemove,
    ]);
  }

  #remove(
    nodes: OutlineNode[],
    keep = new Set<OutlineNode>(),
    moved = new Set<OutlineNode>(),
  ): void {
    if (!nodes.length) return;
    const recorded = nodes.filter((node) => !moved.has(node));
    if (recorded.length) this.left.push(excerpt(this.handoff, recorded));
    this.#update(removeNodes(this.text, this.handoff, nodes, keep));
  }

  #setTitle(lines: string[]): void {
    const { title, bodyStart } = this.handoff;
    const edits = new LineEdits();
    if (title) {
      const old = this.handoff.lines.slice(title.start, title.headEnd).join("\n");
      if (old !== lines.join("\n")) this.left.push(old);
      edits.remove(title.start, title.headEnd);
    }
    edits.insert(title?.start ?? bodyStart, title ? lines : [...lines, ""]);
    this.#update(edits.apply(this.text));
  }

  #insert(addition: Addition): void {
    for (const { id, day } of [...addition.sections, ...addition.decisions, ...addition.open]) {
      this.#days.set(id, day);
    }
    this.#update(insertSections(this.text, this.handoff, addition));
  }
}

function nodesOf(entries: HandoffEntry[]): OutlineNode[] {
  return entries.map(({ node }) => node);
}
