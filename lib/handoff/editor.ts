import { isOpenKind, TITLES } from "../notes/vocabulary.ts";
import { INTRO } from "../notes/work/blocks.ts";
import type { HandoffEntry } from "../notes/work/entries.ts";
import { FIRST_SEEN, FROM, SINCE, writeFirstSeen } from "../notes/work/marks.ts";
import { excerpt, type OutlineNode } from "../notes/work/outline.ts";
import { accumulates, type Handoff, isOpen, nodesOf, readHandoff } from "../notes/work/read.ts";
import { Failure } from "../platform/failure.ts";
import {
  compareEntries,
  type Comparison,
  findItem,
  itemKey,
  itemsNamed,
  type Likeness,
  statedDone,
} from "./compare_items.ts";
import { type Addition, findTargets, fitsIn, insertSections, readAddition } from "./insert.ts";
import { LineEdits, propertyLines, setProperties, takesProperties } from "./line_edits.ts";
import { pickUp } from "./merge.ts";
import { allBut, isLogged, removeNodes } from "./remove.ts";

/** What goes when a section is emptied. Its heading follows, unless something stays under it. */
function contentOf(section: OutlineNode): OutlineNode[] {
  return section.children.length ? section.children : [section];
}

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
  constructor(public text: string, private day: string, firstSeen?: Map<string, string>) {
    this.handoff = readHandoff(text, day, firstSeen);
    this.#noteDays(this.handoff);
  }

  /** Takes over what another version added and closed. */
  pickUp(copy: Handoff, history: Handoff[], base?: Handoff): void {
    const { items, text, sections, closed } = pickUp(copy, this.handoff, history, base);
    this.#close(closed);
    this.#takeOver(text, items, copy.day);
    if (sections) this.add(sections);
  }

  /** Takes over those open items and decisions of another handoff that this one lacks. */
  carry(other: Handoff): void {
    const keyOf = (entry: HandoffEntry): string => [itemKey(entry), ...entry.details].join("\n");
    const here = new Set([...this.handoff.open, ...this.handoff.decisions].map(keyOf));
    const items = [...other.open, ...other.decisions].filter((item) => !here.has(keyOf(item)));
    // An item below "Status" brings neither that heading nor its prose, which would replace ours.
    const lines = [...other.lines];
    for (const { node: section } of other.sections) {
      const prose = section.children.filter(({ level, text }) =>
        level === INTRO && !/[:：]\W*$/.test(text)
      );
      const holdsOpen = other.open.some(({ node }) =>
        section.children.includes(node) || prose.includes(node.parent!)
      );
      if (!holdsOpen) continue;
      for (const { start, headEnd } of [section, ...prose]) lines.fill("", start, headEnd);
      lines[section.start] = `## ${TITLES.next}`;
    }
    this.#takeOver(excerpt({ ...other, lines }, nodesOf(items)), items, other.day);
  }

  /** Closes the open items that some Markdown says are done, and adds none of it. */
  closeDone(markdown: string, day: string): void {
    this.#close(statedDone(this.handoff.open, readAddition(markdown, day).entries));
  }

  /** Whether `resolve` would find anything by this name. */
  has(name: string): boolean {
    const { sections, open } = this.handoff;
    return sections.some(({ id }) => id === name) || itemsNamed(open, name).length > 0;
  }

  /** Closes items, and removes sections by id. Throws if a name means nothing, or several. */
  resolve(names: string[]): void {
    const { sections, open } = this.handoff;
    const named = sections.filter(({ id }) => names.includes(id));
    const items = names.filter((name) => !named.some(({ id }) => id === name))
      .map((name) => findItem(this.handoff, name));
    const emptied = nodesOf(named).flatMap(contentOf);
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
    this.#remove(allBut(outdated, nodesOf(entries.filter(isOpen))));
  }

  /** Adds Markdown. With `byKind`, its headings stand for any section of their kind. */
  add(markdown: string, byKind = false): void {
    const addition = { ...readAddition(markdown, this.day), byKind };
    for (const [key, numbers] of propertyLines(addition)) {
      this.#properties.set(key, numbers.map((at) => addition.lines[at]!));
    }
    const comparison = compareEntries(this.handoff.entries, addition.entries, this.day);
    for (const [old, entry] of comparison.again) if (old.day < entry.day) entry.day = old.day;
    for (const item of comparison.done) this.closed.push(item);
    this.alike.push(...comparison.alike);
    this.#makeRoom(addition, comparison);
    const { title, lines } = addition;
    if (title) this.#setTitle(lines.slice(title.start, title.headEnd));
    this.#insert(addition);
  }

  /**
   * The finished text, and the lines of its old properties that are no longer in it. Its properties
   * also serve `others`, the parts that will follow it in the file.
   */
  finish(
    values: Record<string, string>,
    others: HandoffEditor[] = [],
  ): { text: string; replaced: string[] } {
    const all = [this, ...others];
    const properties = new Map(all.flatMap((each) => [...each.#properties]));
    if (!takesProperties(this.text, this.handoff)) {
      if (!properties.size) return { text: this.text, replaced: [] };
      throw new Failure({
        code: "handoff-properties",
        message: "Cannot add properties to this handoff: its own are not plain YAML.",
        fix: "Leave the frontmatter out of the new text.",
      });
    }
    const undated = all.flatMap((
      { handoff: { open, decisions, sections, logged } },
    ) => [...open, ...decisions, ...sections.filter(({ node }) => !logged.has(node))])
      .filter(({ node }) => !SINCE.test(node.text) && !FROM.test(node.text));
    const firstSeen = writeFirstSeen(new Map(undated.map(({ id, day }) => [id, day])));
    for (const [key, value] of Object.entries({ ...values, [FIRST_SEEN]: firstSeen })) {
      properties.set(key, value ? [`${key}: ${value}`] : []);
    }
    const { text, replaced } = setProperties(this.text, this.handoff, properties);
    return { text, replaced: replaced.filter((line) => !line.startsWith(FIRST_SEEN)) };
  }

  /** Removes the sections that the addition replaces, and the entries that it repeats or closes. */
  #makeRoom(addition: Addition, { again, done, staying }: Comparison): void {
    const targets = [...findTargets(this.handoff, addition)];
    const replaced = targets.flatMap(([node, old]) => accumulates(node) ? [] : old);
    const headings = new Set(
      targets.flatMap(([node, old]) => old.find((one) => fitsIn(one, node)) ?? []),
    );
    const repeated = [...again.keys()];
    const leaving = allBut(
      [...replaced.flatMap(contentOf), ...nodesOf([...repeated, ...done])],
      nodesOf(staying),
    );
    // What is only written again has not left the file, and would swell the history.
    const moved = nodesOf(repeated.filter((old) => old.text === again.get(old)!.text));
    this.#remove(leaving.filter((node) => !headings.has(node)), headings, new Set(moved));
  }

  #takeOver(text: string, items: HandoffEntry[], day: string): void {
    const days = new Map(items.map(({ id, day }) => [id, day]));
    if (text) this.#insert({ ...readHandoff(text, day, days), byKind: true, sections: [] });
  }

  #noteDays({ sections, decisions, open }: Handoff): void {
    for (const { id, day } of [...sections, ...decisions, ...open]) this.#days.set(id, day);
  }

  #update(text: string): void {
    this.text = text;
    this.handoff = readHandoff(text, this.day, this.#days);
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
    this.#noteDays(addition);
    this.#update(insertSections(this.text, this.handoff, addition));
  }
}
