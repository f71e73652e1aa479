import { relative } from "@std/path";
import type { ConfigContents } from "../config/read_config.ts";
import type { Problem } from "../platform/failure.ts";
import type { Paint } from "../platform/io.ts";
import { isInside } from "../platform/paths.ts";
import type { Project } from "../projects/project.ts";
import { count, oneLine, printable } from "../text/format.ts";
import { lineDiff } from "../text/line_diff.ts";
import type { Change } from "./change.ts";

const VERBS = { create: "Created", change: "Changed", remove: "Removed" };

export function actionOf({ before, after }: Change): keyof typeof VERBS {
  return before === undefined ? "create" : after === undefined ? "remove" : "change";
}

function difference({ before = "", after = "" }: Change, paint: Paint): string[] {
  return lineDiff(before, after).filter((line) => line[0] !== "@").map((line) =>
    paint(line[0] === "+" ? "green" : "red", `  ${line[0]} ${printable(line.slice(1))}`)
  );
}

/** A line for each change, and in a dry run what it does to the config and the settings. */
export function describeChanges(
  changes: Change[],
  cwd: string,
  dry: boolean,
  paint: Paint,
): string[] {
  return changes.flatMap((change) => {
    const { path, about, backup, theirs } = change;
    const verb = dry ? `Would ${actionOf(change)}` : VERBS[actionOf(change)];
    const name = oneLine(isInside(cwd, path) ? relative(cwd, path) : path);
    return [
      `${paint("green", verb)} ${name} ${paint("dim", `(${oneLine(about)})`)}`,
      ...backup ? [paint("dim", `  Backup: ${oneLine(backup)}`)] : [],
      ...dry && (theirs || path.endsWith(".jsonc")) ? difference(change, paint) : [],
    ];
  });
}

/** A remark for the terminal. Its lines after the first are set off, for the user to copy. */
export function describeRemark(remark: string, paint: Paint): string {
  const [first, ...rest] = remark.split("\n").map(oneLine);
  return [first, ...rest.map((line) => `  ${paint("cyan", line)}`)].join("\n");
}

/** The first few of a list that may be long. */
export function firstFew(items: string[], most = 6): string {
  const more = items.length > most ? ` and ${items.length - most} more` : "";
  return items.slice(0, most).join(", ") + more;
}

// What `init` and `doctor` both say about a vault's projects.

export const NO_PROJECTS: Problem = {
  code: "no-projects",
  message: "No project was found. The brief, related notes, `ctxhook recall` and a code " +
    "repository's handoff still work.",
  fix: "To make a note or a folder a project, run:\nctxhook ctx --add PATH",
};

/** Says what `"discover": true` would add, unless the config has chosen for or against it. */
export function discoveryAdvice(
  { keys }: Pick<ConfigContents, "keys">,
  unmapped: Project[],
): Problem[] {
  if (!unmapped.length || keys?.includes("discover")) return [];
  const paths = firstFew(unmapped.map(({ note, path, name }) => note ?? path ?? name));
  return [{
    code: "discovery-off",
    message: `Turning discovery on would add ${count(unmapped.length, "project")}: ${paths}.`,
    fix: keys
      ? 'Add this to the config, or the same with false to end this advice:\n"discover": true,'
      : 'Put the config\'s list inside this:\n{ "discover": true, "mappings": [ … ] }',
  }];
}
