import {
  type BranchLabel,
  type BranchPart,
  escapeLabels,
  joinBranches,
  labelLines,
  splitBranches,
} from "../notes/branches.ts";
import type { HandoffEntry } from "../notes/work/entries.ts";
import { FIRST_SEEN, readFirstSeen } from "../notes/work/marks.ts";
import { excerpt } from "../notes/work/outline.ts";
import { type Handoff, nodesOf, readHandoff } from "../notes/work/read.ts";
import { localDay } from "../text/dates.ts";
import { findItem } from "./compare_items.ts";
import { HandoffEditor } from "./editor.ts";
import type { Departure } from "./history.ts";
import type { Incoming } from "./incoming.ts";
import { CLOSED_ITEMS, closedIn, leftOver } from "./merge.ts";
import { allBut } from "./remove.ts";

/** One branch's part while it is edited. */
export interface EditedBranch {
  label: BranchLabel;
  editor: HandoffEditor;
}

/** A whole handoff while a save changes it: one editor for each branch's part. */
export class BranchedEditor {
  readonly main: HandoffEditor;
  branches: EditedBranch[];
  /** Every part that was opened, with the label that it had then. */
  #opened: EditedBranch[] = [];

  /** `day` is the day on which the default branch's part was written. */
  constructor(text: string, day: string) {
    const { main, parts } = splitBranches(text);
    this.main = new HandoffEditor(main, day);
    this.branches = parts.map((part) => this.#open(part, this.main.handoff));
  }

  get editors(): HandoffEditor[] {
    return [this.main, ...this.branches.map(({ editor }) => editor)];
  }

  get closed(): HandoffEntry[] {
    return [this.main, ...this.#opened.map(({ editor }) => editor)].flatMap(({ closed }) => closed);
  }

  /** What has left the branches' parts, for the history. */
  get departures(): Omit<Departure, "isPrivate">[] {
    return this.#opened.filter(({ editor }) => editor.left.length).map(({ label, editor }) => (
      { at: label.at, pieces: editor.left, properties: labelLines(label) }
    ));
  }

  /** Takes over another version's parts. `past` is the history, and `base` where both began. */
  pickUpBranches(version: Handoff, parts: BranchPart[], past: string[], base?: string): void {
    const history = past.map((text) => readHandoff(text));
    for (const part of parts) {
      const isPast = past.some((text) => text.includes(labelLines(part).join("\n")));
      const theirs = this.#open(part, version);
      const ours = this.#find(part.name);
      if (!ours && !isPast) {
        this.branches.push(theirs);
        continue;
      }
      const [later, earlier] = ours && part.at > ours.label.at ? [theirs, ours] : [ours, theirs];
      const { handoff, left } = earlier.editor;
      if (later) {
        const before = splitBranches(base ?? "").parts.find(({ name }) => name === part.name);
        const closed = closedIn(earlier === theirs ? version : this.main.handoff);
        const copy = { ...handoff, fields: new Map([[CLOSED_ITEMS, closed]]) };
        later.editor.pickUp(copy, history, before && readHandoff(before.text));
        this.branches[this.branches.indexOf(ours!)] = later;
      }
      const kept = this.editors.flatMap(({ text, left }) => [text, ...left]);
      left.push(...[leftOver(handoff, [...kept, ...past])].filter(Boolean));
    }
  }

  /** Closes each item where it is found: in this branch's part and the main one, else in another. */
  resolve(names: string[], branch: string | undefined): void {
    const near = [this.#find(branch)?.editor ?? [], this.main].flat();
    const holders = names.map((name) => {
      const [here, anywhere] = [near, this.editors].map((editors) =>
        editors.filter((editor) => editor.has(name))
      );
      if (here!.length) return here!;
      // Read as one list, the parts give the error for a name that means no item, or several.
      if (anywhere!.length !== 1) {
        findItem({ open: this.editors.flatMap(({ handoff }) => handoff.open) }, name);
      }
      return anywhere!.slice(0, 1);
    });
    for (const editor of this.editors) {
      editor.resolve(names.filter((_, at) => holders[at]!.includes(editor)));
    }
  }

  /** Adds a save's text to the part of its branch. With no label, that is the main one. */
  write({ markdown, flagged }: Incoming, day: string, label: BranchLabel | undefined): void {
    let branch = this.#find(label?.name);
    if (label && !branch) {
      this.branches.push(branch = this.#open({ ...label, text: "" }, this.main.handoff));
    }
    if (branch) branch.label = label!;
    const editor = branch?.editor ?? this.main;
    editor.beginDay(day);
    for (const [text, byKind] of [[markdown, false], [flagged, true]] as const) {
      if (!text) continue;
      editor.add(escapeLabels(text), byKind);
      if (branch) this.main.closeDone(text, day);
    }
  }

  /** Moves the open items and decisions of a branch that has ended to the main part. */
  retire(branch: EditedBranch): void {
    const { handoff, left } = branch.editor;
    const staying = nodesOf([...handoff.open, ...handoff.decisions]);
    this.main.carry(handoff);
    left.push(excerpt(handoff, allBut(handoff.root.children, staying)));
    // Prose beside an item neither leaves with its section nor stays with the item.
    left.push(...[leftOver(handoff, [this.main.text, ...left])].filter(Boolean));
    this.branches = this.branches.filter((each) => each !== branch);
  }

  finish(values: Record<string, string>): { text: string; replaced: string[] } {
    const { text, replaced } = this.main.finish(values, this.editors.slice(1));
    const parts = this.branches.map(({ label, editor }) => ({ ...label, text: editor.text }));
    return { text: joinBranches(text, parts), replaced };
  }

  #find(name: string | undefined): EditedBranch | undefined {
    return this.branches.find(({ label }) => label.name === name);
  }

  #open(label: BranchPart, { fields }: Handoff): EditedBranch {
    const firstSeen = readFirstSeen(fields.get(FIRST_SEEN));
    const editor = new HandoffEditor(label.text, localDay(label.at), firstSeen);
    this.#opened.push({ label, editor });
    return { label, editor };
  }
}
