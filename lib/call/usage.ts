import { HOST_NAMES } from "../hosts/list.ts";

/** A flag's description, led by the name of its value in capitals if it takes one. */
export type FlagTable = Record<string, string>;

export interface CommandUsage {
  operands: string;
  about: string;
  flags: FlagTable;
}

const JSON_FLAG = { json: "Print JSON" };

export const COMMON_FLAGS: FlagTable = {
  vault: "DIR The vault to use",
  host: `HOST One of ${HOST_NAMES.join(", ")}. The default is claude`,
  session: "ID The session to act on",
  subagent: "ID The session's subagent that is calling",
  help: "Show help",
  version: "Show the version",
};

/** The parser, the help and the shell completions all come from this table. */
export const USAGE: Record<string, CommandUsage> = {
  init: {
    operands: "",
    about: "Find a vault's projects and wire ctxhook into a host",
    flags: {
      global: "Wire the user's settings, so that every folder works",
      from: "FILE Adopt an existing mappings file",
      "dry-run": "Show the changes and make none",
      ...JSON_FLAG,
    },
  },
  ctx: {
    operands: "[PROJECT...]",
    about: "List the projects, or load them by hand",
    flags: {
      clear: "Unset the active project",
      add: "PATH Make a note or a folder a project; repeatable",
      ignore: "PROJECT Stop treating a project, or what is in a folder, as one; repeatable",
      apply: "Merge mappings and ignored paths, as JSON on stdin, into the config",
      "dry-run": "With --apply, show the changes and make none",
      draft: "ID Take the text that the approve hook set aside, in place of stdin",
      link: "Start sessions in this repository on the project",
      attach: "PATH Give the project a handoff that was left behind",
      print: "Only print the notes; pin and change nothing",
      stdin: "Take the arguments from stdin and always exit 0, as a plugin needs",
      typed:
        "Take the arguments that the user typed after /ctx and always exit 0, as the skill needs",
      ...JSON_FLAG,
    },
  },
  map: {
    operands: "[FOLDER]",
    about: "Outline the vault's folders, notes and projects",
    flags: { page: "N Show the Nth part of the notes, where not all of them fit" },
  },
  handoff: {
    operands: "[PROJECT]",
    about: "Save where the work stopped, from Markdown on stdin or from flags",
    flags: {
      done: "TEXT Something that was done; repeatable",
      review: "TEXT Something that needs review; repeatable",
      defer: "TEXT Something put off; repeatable",
      next: "TEXT A next action; repeatable",
      resolve: "ITEM Close an open item or drop a section, by id or text; repeatable",
      show: "List the open items and the other sections, with ids",
      all: "With --show, list everything, however long",
      clear: "Save, then unset the active project",
      draft: "ID Take the text that the approve hook set aside, in place of stdin",
      merge: "Merge git's conflict markers and any conflict copies into the handoff",
      repo: "Write the work folder's handoff file",
      ...JSON_FLAG,
    },
  },
  recall: {
    operands: "[QUERY]",
    about: "Search the vault's notes",
    flags: {
      profile: "PROFILE auto, default, planning, incident or handoff",
      limit: "N The most notes to list",
      explain: "Show the signals and each score's parts",
      ...JSON_FLAG,
    },
  },
  status: {
    operands: "[PROJECT...]",
    about: "Show where each project stands",
    flags: JSON_FLAG,
  },
  log: {
    operands: "[PROJECT]",
    about: "Show what was done and decided, by day",
    flags: { since: "DATE The first day to show. Seven days are shown by default", ...JSON_FLAG },
  },
  route: {
    operands: "PROMPT",
    about: "Say what a prompt would load, and why",
    flags: { file: "FILE Score labelled prompts, given as JSON Lines", ...JSON_FLAG },
  },
  tune: {
    operands: "",
    about: "Learn from corrections and propose config edits",
    flags: {
      import: "FILE Learn from labelled prompts, given as JSON Lines",
      apply: "Make the proposed edits",
      reset: "Forget all that was logged and learned",
      ...JSON_FLAG,
    },
  },
  doctor: { operands: "", about: "Check the set-up and say how to mend it", flags: JSON_FLAG },
  uninstall: {
    operands: "",
    about: "Remove what init added",
    flags: {
      global: "Only from the user's settings",
      "dry-run": "Show the changes and make none",
      ...JSON_FLAG,
    },
  },
  completions: {
    operands: "SHELL",
    about: "Print completions for bash, zsh or fish",
    flags: { projects: "Print the project ids, as the completions do" },
  },
  prompt: { operands: "", about: "Hook: load the notes that a prompt is about", flags: {} },
  "session-start": {
    operands: "",
    about: "Hook: print the opening brief, or a subagent's",
    flags: {},
  },
  statusline: {
    operands: "",
    about: "Hook: print a line that shows the active project",
    flags: {
      format: "TEMPLATE Any of {folder} {project} {branch} {context} {cost} {lines} {model}",
    },
  },
  checkpoint: { operands: "", about: "Hook: record where the session stands", flags: {} },
  approve: {
    operands: "",
    about: "Hook: let the agent open a listed note or search the vault without asking",
    flags: {},
  },
};

/** The name of a flag's value, if it takes one, and the rest of its description. */
export function describeFlag(description: string): { value?: string; about: string } {
  const [, value, about] = description.match(/^(?:([A-Z]+) )?(.*)/)!;
  return { value, about: about! };
}
