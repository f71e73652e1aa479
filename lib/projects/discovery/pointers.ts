import { lastPart, linkKey } from "../../vault/links.ts";
import { tally } from "../tally.ts";
import { isListNote, nameKey, plainName } from "./names.ts";
import type { Scan } from "./scan.ts";

/** A marked note that this many marked notes link to may be the project that they are part of. */
const HUB_LINKS = 2;

type Count = (key: string) => number;

function keyOf(path: string): string {
  return linkKey(lastPart(path));
}

/** Which notes point to which. Where every note of a project has the mark, this tells the one. */
export class Pointers {
  #members: Count;
  #markedMembers: Count;
  #linksTo: Count;
  #marked: Set<string>;
  #hasMembers: boolean;

  constructor(private facts: Scan["facts"]) {
    const notes = Object.entries(facts).map(([path, facts]) => ({ ...facts, key: keyOf(path) }));
    const members = notes.filter(({ key, memberOf }) => memberOf && memberOf !== key);
    this.#hasMembers = members.length > 0;
    this.#members = tally(members.map(({ memberOf }) => memberOf!));
    this.#markedMembers = tally(members.flatMap(({ marked, memberOf }) => marked ? memberOf! : []));
    this.#linksTo = tally(
      notes.flatMap(({ key, links }) => links?.filter((to) => to !== key) ?? []),
    );
    this.#marked = new Set(notes.filter(({ marked }) => marked).map(({ key }) => key));
  }

  /** How many other notes name this note or folder in their `project` property. */
  members(path: string): number {
    return this.#hasMembers ? this.#members(keyOf(path)) : 0;
  }

  /**
   * Whether the note is part of another project, by its `project`, `parent` or `up` property. With
   * `byLinks` it is also enough to link to a marked note that far more notes link to.
   */
  belongsElsewhere(note: string, byLinks: boolean): boolean {
    const { marked, memberOf, parent, links = [] } = this.facts[note] ?? {};
    const own = keyOf(note);
    const isProject = (key: string): boolean =>
      key !== own && this.#marked.has(key) && !isListNote(plainName(key));
    if (this.members(note)) return false;
    if (memberOf) {
      // A name that no note like this one shares is just what the note calls its own project.
      const isShared = (marked ? this.#markedMembers : this.#members)(memberOf) > 1;
      const isOwn = nameKey(plainName(memberOf)).includes(nameKey(plainName(own)));
      return isProject(memberOf) || isShared && !isOwn;
    }
    const least = Math.max(HUB_LINKS, 2 * this.#linksTo(own));
    return !!parent && isProject(parent) ||
      byLinks && links.some((to) => this.#linksTo(to) >= least && isProject(to));
  }
}
