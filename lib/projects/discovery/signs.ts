import {
  CONTEXT_NOTE,
  HANDOFF_NOTE,
  isGeneralFolder,
  isListNote,
  isRecordNote,
  isReferenceFolder,
  isTemplateName,
} from "../../notes/names.ts";
import type { Traits } from "../../notes/traits.ts";
import { type Folder, noteCalled } from "./folders.ts";

/** A folder or a single note that may be a project. */
export interface ProjectCandidate {
  path: string;
  /** Its `plainName`. */
  name: string;
  /** Missing for a single note. */
  folder?: Folder;
  /** Its main note, and what that says. */
  note?: string;
  facts: Traits;
  /** The plain names of the folders above it, outermost first. */
  above: string[];
  /** It lies in a projects folder, or in a group there. */
  listed: boolean;
  /** It is a projects folder, or a group in one. */
  holdsProjects: boolean;
  /** It lies in the folder of a sure project, with no projects folder in between. */
  nested: boolean;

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

/**
 * Every sign for or against a project. They are only the first guess, and the agent's set-up
 * corrects it, so this list does not grow. `scripts/evaluate_discovery.ts` measures it.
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
    says: "has a handoff",
    weight: 3,
    test: ({ folder }) => folder?.parent && noteCalled(folder, HANDOFF_NOTE),
  },
  {
    says: "is a template",
    weight: -15,
    test: ({ folder, name, facts }) => !folder && facts.template || isTemplateName(name),
  },
  {
    says: "only holds or lists projects",
    weight: -15,
    test: ({ folder, name, holdsProjects }) => folder ? holdsProjects : isListNote(name),
  },
  {
    says: "belongs to another project",
    weight: -12,
    test: ({ nested, memberOfAnother }) => nested || memberOfAnother,
  },
  {
    says: "is a general folder, such as Inbox or Attachments",
    weight: -5,
    test: ({ folder, name, listed, note }) => folder && !(listed && note) && isGeneralFolder(name),
  },
  {
    says: "is among reference notes",
    weight: -3,
    test: ({ above }) => above.some(isReferenceFolder),
  },
  {
    says: "is a note on the project beside it",
    weight: -4,
    test: ({ extendsSibling }) => extendsSibling,
  },
  {
    says: "is a record, or a note of another type",
    weight: -3,
    test: ({ folder, name, facts }) =>
      !folder && (facts.otherType || isRecordNote(name) || isGeneralFolder(name)),
  },
];
