import { CONTEXT_NOTE, HANDOFF_NOTE } from "../../config/types.ts";
import { type Folder, noteCalled } from "./folders.ts";
import {
  isMainNoteName,
  LIST_NOTE,
  ONE_PROJECT,
  REFERENCE_FOLDER,
  SUPPORT_FOLDER,
  TEMPLATE_NOTE,
} from "./names.ts";
import type { NoteFacts } from "./note_facts.ts";

/** A folder or a single note that may be a project. */
export interface Candidate {
  path: string;
  /** Its plain name. */
  name: string;
  /** Missing for a single note. */
  folder?: Folder;
  /** Its main note, and what that says. */
  note?: string;
  facts: NoteFacts;
  /** The plain names of the folders above it, outermost first. */
  above: string[];
  /** It lies in a projects folder, or in a folder that only groups projects. */
  listed: boolean;
  /** It is a projects folder, or a group in one. */
  holdsProjects: boolean;
  /** It lies in another project's folder, with no projects folder in between. */
  nested: boolean;
  /** How many other notes name it in their `project` property. */
  members: number;
  /** Its note names another as its project, or points to a marked note that many others do. */
  memberOfAnother: boolean;
  /** Its name begins with that of a folder or note beside it, as `apollo-budget` does. */
  extendsSibling: boolean;
}

export interface Sign {
  says: string;
  weight: number;
  test(candidate: Candidate): unknown;
}

/** A candidate is a project if the weights of the signs that it shows add up to this. */
export const THRESHOLD = 3;

/**
 * Every sign for or against a project. To add one, add a row; what it needs to know of a note goes
 * in note_facts.ts, and words go in names.ts. Then run scripts/evaluate_discovery.ts.
 */
export const SIGNS: Sign[] = [
  {
    says: "has a _context.md",
    weight: 30,
    test: ({ folder }) => folder && noteCalled(folder, CONTEXT_NOTE),
  },
  { says: "is in a projects folder", weight: 4, test: ({ listed }) => listed },
  { says: "says that it is a project", weight: 4, test: ({ facts }) => facts.marked },
  {
    says: "is named by other notes as their project",
    weight: 3,
    test: ({ members }) => members > 1,
  },
  {
    says: "has a handoff",
    weight: 3,
    test: ({ folder }) => folder?.parent && noteCalled(folder, HANDOFF_NOTE),
  },
  {
    says: "is a folder with Project in its name",
    weight: 2,
    test: ({ folder, name }) => folder && ONE_PROJECT.test(name),
  },
  {
    says: "is a top-level folder with a main note",
    weight: 1,
    test: ({ folder, note, above }) => folder && note && !above.length,
  },
  { says: "has a status or a next step", weight: 1, test: ({ facts }) => facts.tracked },
  { says: "names a repository", weight: 1, test: ({ facts }) => facts.repos },

  {
    says: "is a template",
    weight: -15,
    test: ({ folder, name, facts }) => !folder && (facts.template || TEMPLATE_NOTE.test(name)),
  },
  {
    says: "only lists or holds projects",
    weight: -15,
    test: ({ folder, name, holdsProjects }) =>
      folder ? holdsProjects : LIST_NOTE.test(name) || isMainNoteName(name),
  },
  { says: "is part of another project", weight: -10, test: ({ nested }) => nested },
  {
    says: "belongs to another project",
    weight: -5,
    test: ({ folder, memberOfAnother }) => !folder && memberOfAnother,
  },
  {
    says: "holds attachments, meetings or the like",
    weight: -5,
    test: ({ folder, name }) => folder && SUPPORT_FOLDER.test(name),
  },
  {
    says: "is a note on the project beside it",
    weight: -3,
    test: ({ folder, extendsSibling }) => !folder && extendsSibling,
  },
  {
    says: "is a note of another type",
    weight: -3,
    test: ({ folder, facts }) => !folder && facts.otherType,
  },
  {
    says: "is among reference notes",
    weight: -2,
    test: ({ above }) => above.some((name) => REFERENCE_FOLDER.test(name)),
  },
];
