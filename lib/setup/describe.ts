import { relative } from "@std/path";
import type { Paint } from "../platform/colour.ts";
import { isInside } from "../platform/paths.ts";
import { oneLine, printable } from "../text/phrases.ts";
import type { Change } from "./change.ts";

const VERBS = { create: "Created", change: "Changed", remove: "Removed" };

export function actionOf({ before, after }: Change): keyof typeof VERBS {
  return before === undefined ? "create" : after === undefined ? "remove" : "change";
}

/** The lines from the first that differs to the last. */
function difference({ before = "", after = "" }: Change, paint: Paint): string[] {
  const [old, now] = [before, after].map((text) => text ? text.trimEnd().split("\n") : []);
  let same = 0;
  while (same < old!.length && old![same] === now![same]) same++;
  const [gone, come] = [old!.slice(same), now!.slice(same)];
  while (gone.length && gone.at(-1) === come.at(-1)) gone.pop(), come.pop();
  return [
    ...gone.map((line) => paint("red", `  - ${printable(line)}`)),
    ...come.map((line) => paint("green", `  + ${printable(line)}`)),
  ];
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

/** A remark, whose lines after the first are for the user to copy. */
export function describeRemark(remark: string, paint: Paint): string {
  const [first, ...rest] = remark.split("\n").map(oneLine);
  return [first, ...rest.map((line) => `  ${paint("cyan", line)}`)].join("\n");
}
