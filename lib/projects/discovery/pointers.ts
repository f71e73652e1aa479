import { isListNote, isProjectWord, nameKey, plainName } from "../../notes/names.ts";
import { linkKey } from "../../notes/text.ts";
import type { Traits } from "../../notes/traits.ts";
import { lastPart } from "../../platform/paths.ts";
import { tally } from "../../text/collections.ts";

/** A marked note that this many marked notes link to may be the project that they are part of. */
const HUB_LINKS = 2;

type Count = (key: string) => number;

function keyOf(path: string): string {
  return linkKey(lastPart(path));
}

function wordsOf(key: string): string[] {
  return plainName(key).split(" ").filter((word) => !isProjectWord(word));
}

/** Which notes point to which. Where every note of a project has the mark, this tells the one. */
export class Pointers {
  #members: Count;
  #markedMembers: Count;
  #linksTo: Count;
  #marked: Set<string>;

  constructor(private facts: Record<string, Traits>) {
    const notes = Object.entries(facts).map(([path, facts]) => ({
      ...facts,
      memberOf: lastPart(facts.memberOf ?? ""),
      key: keyOf(path),
    }));
    // Every saved handoff points to its project, which says nothing of the vault's other notes.
    const members = notes.filter(({ key, memberOf }) =>
      memberOf && memberOf !== key && key !== "_last-session"
    );
    this.#members = tally(members.map(({ memberOf }) => memberOf!));
    this.#markedMembers = tally(members.flatMap(({ marked, memberOf }) => marked ? memberOf! : []));
    this.#linksTo = tally(
      notes.flatMap(({ key, links }) => links?.filter((to) => to !== key) ?? []),
    );
    this.#marked = new Set(notes.filter(({ marked }) => marked).map(({ key }) => key));
  }

  /**
   * Whether the note is part of another project, by its `project`, `parent` or `up` property, or by
   * linking to a marked note with a shorter name that starts alike, as `Kiln fuel plan` does to
   * `Kiln build`. With `byLinks` any marked note will do that far more notes link to.
   */
  belongsElsewhere(note: string, byLinks: boolean): boolean {
    const { marked, memberOf: link = "", parent, links = [] } = this.facts[note] ?? {};
    const memberOf = lastPart(link);
    const own = keyOf(note);
    const isProject = (key: string): boolean =>
      key !== own && this.#marked.has(key) && !isListNote(plainName(key));
    if (this.#members(own)) return false;
    if (memberOf) {
      // A name that no note like this one shares is just what the note calls its own project.
      const isShared = (marked ? this.#markedMembers : this.#members)(memberOf) > 1;
      const isOwn = nameKey(plainName(memberOf)).includes(nameKey(plainName(own)));
      return isProject(memberOf) || isShared && !isOwn;
    }
    const least = Math.max(HUB_LINKS, 2 * this.#linksTo(own));
    const isNamesake = (to: string): boolean =>
      wordsOf(to)[0] === wordsOf(own)[0] && wordsOf(to).length < wordsOf(own).length &&
      this.#linksTo(to) >= HUB_LINKS;
    return !!parent && isProject(parent) ||
      links.some((to) =>
        (byLinks && this.#linksTo(to) >= least || isNamesake(to)) && isProject(to)
      );
  }
}
