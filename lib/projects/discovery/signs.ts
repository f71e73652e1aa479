import { CONTEXT_NOTE, HANDOFF_NOTE } from "../../config/fields.ts";
import * as names from "../../notes/names.ts";
import type { NoteFacts } from "../../notes/traits.ts";
import { type Folder, noteCalled, noteName } from "./folders.ts";

/** A folder or a single note that may be a project. */
export interface ProjectCandidate {
  path: string;
  /** Its `plainName`. */
  name: string;
  /** Missing for a single note. */
  folder?: Folder;
  /** Its main note, and what that says. */
  note?: string;
  facts: NoteFacts;
  /** The plain names of the folders above it, outermost first. */
  above: string[];
  /** It lies in a projects folder, or in a group there. */
  listed: boolean;
  /** It is a projects folder, or a group in one. */
  holdsProjects: boolean;
  /** It lies in another project's folder, with no projects folder in between. */
  nested: boolean;
  /** Its projects folder lies three or more levels below the vault's first. */
  buried: boolean;
  /** Its properties or its links make it part of another project. */
  memberOfAnother: boolean;
  /** Its name begins with that of a folder or note beside it, as `apollo-budget` does. */
  extendsSibling: boolean;
}

export interface Sign {
  says: string;
  weight: number;
  test(candidate: ProjectCandidate): unknown;
}

/** A candidate is a project if the weights of the signs that it shows add up to this. */
export const THRESHOLD = 3;

function plainNoteName(path = ""): string {
  return names.plainName(noteName(path));
}

function hasWorkingNotes({ notes, folders }: Folder): boolean {
  const inside = [...folders.map(({ name }) => name), ...notes.map(plainNoteName)];
  return new Set(inside.flatMap((name) => name.match(names.WORKING_NOTE)?.[1] ?? [])).size > 1;
}

/**
 * Every sign for or against a project. To add one, add a row. What it needs to know of a note goes
 * in note_facts.ts, and words go in names.ts. Then run scripts/evaluate_discovery.ts.
 */
export const SIGNS: Sign[] = [
  {
    says: "has a _context.md",
    weight: 40,
    test: ({ folder }) => folder && noteCalled(folder, CONTEXT_NOTE),
  },
  { says: "is in a projects folder", weight: 4, test: ({ listed }) => listed },
  { says: "says that it is a project", weight: 4, test: ({ facts }) => facts.marked },
  {
    says: "may only be tagged with it as a subject",
    weight: -2,
    test: ({ facts }) => facts.looseMark,
  },
  {
    says: "has a handoff",
    weight: 3,
    test: ({ folder }) => folder?.parent && noteCalled(folder, HANDOFF_NOTE),
  },
  {
    says: "has Project in its name, or in that of its main note",
    weight: 2,
    test: ({ folder, name, note }) =>
      folder && [name, plainNoteName(note)].some((each) => names.ONE_PROJECT.test(each)),
  },
  {
    says: "has an overview",
    weight: 1,
    test: ({ folder, note }) => folder && names.OVERVIEW.test(plainNoteName(note)),
  },
  {
    says: "holds a roadmap, decisions or the like",
    weight: 2,
    test: ({ folder, listed }) => folder && !listed && hasWorkingNotes(folder),
  },
  {
    says: "is a top-level folder",
    weight: 1,
    test: ({ folder, above }) => folder && !above.length,
  },
  { says: "states a status or a deadline", weight: 1, test: ({ facts }) => facts.status },
  { says: "states a next step", weight: 1, test: ({ facts }) => facts.nextStep },
  { says: "names a repository", weight: 1, test: ({ facts }) => facts.repos },

  {
    says: "is a template",
    weight: -15,
    test: ({ folder, name, facts }) => !folder && facts.template || names.TEMPLATE_NAME.test(name),
  },
  {
    says: "only holds or lists projects",
    weight: -15,
    test: ({ folder, name, holdsProjects }) => folder ? holdsProjects : names.isListNote(name),
  },
  { says: "is part of another project", weight: -12, test: ({ nested }) => nested },
  {
    says: "belongs to another project",
    weight: -8,
    test: ({ memberOfAnother }) => memberOfAnother,
  },
  {
    says: "is a general folder, such as Inbox or Attachments",
    weight: -5,
    test: ({ folder, name, listed, note }) =>
      folder && !(listed && note) && names.isGeneralFolder(name),
  },
  {
    says: "is an unmarked note in a projects folder far below the first",
    weight: -4,
    test: ({ buried, folder, facts }) => buried && !folder && !facts.marked,
  },
  {
    says: "is among reference notes",
    weight: -3,
    test: ({ above }) => above.some((name) => names.REFERENCE_FOLDER.test(name)),
  },
  {
    says: "is a note on the project beside it",
    weight: -4,
    test: ({ extendsSibling }) => extendsSibling,
  },
  {
    says: "is a record, or a note of another type",
    weight: -3,
    test: ({ folder, name, facts }) => !folder && (facts.otherType || names.RECORD_NOTE.test(name)),
  },
];
