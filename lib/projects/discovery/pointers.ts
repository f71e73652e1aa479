import { lastPart, linkKey } from "../../vault/links.ts";
import { tally } from "../tally.ts";
import { isListNote, nameKey, plainName } from "./names.ts";
import type { Scan } from "./scan.ts";

/** A marked note that this many marked notes link to may be the project that they are part of. */
const HUB_LINKS = 2;

function keyOf(path: string): string {
  return linkKey(lastPart(path));
}

/** Which notes point to which. Where every note of a project has the mark, this tells the one. */
export class Pointers {
  #members: (key: string) => number;
  #linksTo: (key: string) => number;
  #marked: Set<string>;
  #any: boolean;

  constructor(private facts: Scan["facts"]) {
    const notes = Object.entries(facts).map(([path, facts]) => ({ ...facts, key: keyOf(path) }));
    const named = notes.flatMap(({ key, memberOf }) =>
      memberOf && memberOf !== key ? memberOf : []
    );
    this.#members = tally(named);
    this.#any = named.length > 0;
    this.#linksTo = tally(
      notes.flatMap(({ key, links }) => links?.filter((to) => to !== key) ?? []),
    );
    this.#marked = new Set(notes.filter(({ marked }) => marked).map(({ key }) => key));
  }

  /** How many other notes name this note or folder in their `project` property. */
  members(path: string): number {
    return this.#any ? this.#members(keyOf(path)) : 0;
  }

  /** Whether the note names another as its project, or links to a marked one that far more do. */
  belongsElsewhere(note: string, byLinks: boolean): boolean {
    const { memberOf, links = [] } = this.facts[note] ?? {};
    const own = keyOf(note);
    if (memberOf) {
      return !nameKey(plainName(memberOf)).includes(nameKey(plainName(own))) && !this.members(note);
    }
    const least = Math.max(HUB_LINKS, 2 * this.#linksTo(own));
    return byLinks &&
      links.some((to) =>
        to !== own && this.#marked.has(to) && this.#linksTo(to) >= least &&
        !isListNote(plainName(to))
      );
  }
}
