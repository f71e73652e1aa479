import { terminalPainter } from "../platform/colour.ts";
import type { Change } from "../setup/change.ts";
import { actionOf, describeChanges, describeRemark } from "../setup/describe.ts";
import type { Invocation } from "./invocation.ts";
import { printJson } from "./open_shell.ts";

export interface SetupReport {
  changes: Change[];
  notes: string[];
  /** What is left for the user to do. */
  steps: string[];
}

/** Reports what `init` or `uninstall` did. `facts` are added to the JSON form. */
export function printSetup(
  { io, flags }: Invocation,
  cwd: string,
  { changes, notes, steps }: SetupReport,
  facts: object = {},
): void {
  const dryRun = flags["dry-run"] !== undefined;
  if (flags.json) {
    const listed = changes.map((change) => (
      { action: actionOf(change), path: change.path, about: change.about, backup: change.backup }
    ));
    return printJson(io, { ...facts, dryRun, changes: listed, notes, steps });
  }
  const paint = terminalPainter(io);
  const parts = [
    changes.length ? describeChanges(changes, cwd, dryRun, paint) : ["Nothing to change."],
    notes.map((note) => describeRemark(note, paint)),
    steps.map((step) => `${paint("bold", "Next:")} ${describeRemark(step, paint)}`),
  ];
  io.out(
    `${parts.filter((lines) => lines.length).map((lines) => lines.join("\n")).join("\n\n")}\n`,
  );
}
