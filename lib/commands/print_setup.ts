import { type Paint, terminalPainter } from "../platform/colour.ts";
import { describeProblem } from "../platform/failure.ts";
import type { Change } from "../setup/change.ts";
import { actionOf, describeChanges, describeRemark } from "../setup/describe.ts";
import { count } from "../text/phrases.ts";
import { oneLine } from "../text/printable.ts";
import { width } from "../text/width.ts";
import type { VaultSummary } from "./introduce_vault.ts";
import type { Invocation } from "./invocation.ts";
import { printJson } from "./output.ts";

const MAX_PROJECTS_LISTED = 30;
const MAX_ID_COLUMNS = 32;

export interface SetupReport {
  changes: Change[];
  notes: string[];
  vault?: VaultSummary;
  /** What is left for the user to do. */
  steps: string[];
}

function describeVault(vault: VaultSummary, paint: Paint): string[] {
  const { path, projects, discovered, indexed, advice } = vault;
  const notes = indexed === undefined ? "" : `${count(indexed, "note")} to search and `;
  const size = `${notes}${count(projects.length, "project")}`;
  const listed = projects.toSorted((a, b) => a.id < b.id ? -1 : 1).slice(0, MAX_PROJECTS_LISTED);
  const columns = Math.min(MAX_ID_COLUMNS, Math.max(...listed.map(({ id }) => width(id))));
  const rows = listed.map(({ id, path, auto, private: hidden }) => {
    const gap = " ".repeat(Math.max(0, columns - width(id)) + 2);
    const about = `${path === "" ? "." : path ?? ""}${hidden || !auto ? " (by /ctx only)" : ""}`;
    return `  ${id}${gap}${paint("dim", oneLine(about))}`;
  });
  if (projects.length > listed.length) {
    rows.push(`  and ${projects.length - listed.length} more, which \`ctxhook ctx\` lists`);
  }
  if (discovered && listed.length) {
    rows.push("To correct the list, use `ctxhook ctx --add PATH` or `ctxhook ctx --ignore ID`.");
  }
  return [
    `${oneLine(path)} has ${paint("bold", size)}${listed.length ? ":" : "."}`,
    ...rows,
    ...advice.map((problem) => describeRemark(describeProblem(problem), paint)),
  ];
}

/** Reports what `init` or `uninstall` did. `facts` are added to the JSON form. */
export function printSetup(
  { io, flags }: Invocation,
  cwd: string,
  { changes, notes, vault, steps }: SetupReport,
  facts: object = {},
): void {
  const dryRun = flags["dry-run"] !== undefined;
  if (flags.json) {
    return printJson(io, {
      ...facts,
      projects: vault?.projects.map(({ id }) => id),
      indexed: vault?.indexed,
      prompt: vault?.prompt,
      dryRun,
      changes: changes.map((change) => (
        { action: actionOf(change), path: change.path, about: change.about, backup: change.backup }
      )),
      notes: [...notes, ...vault?.advice.map(describeProblem) ?? []],
      steps,
    });
  }
  const paint = terminalPainter(io);
  const parts = [
    changes.length ? describeChanges(changes, cwd, dryRun, paint) : ["Nothing to change."],
    notes.map((note) => describeRemark(note, paint)),
    vault ? describeVault(vault, paint) : [],
    steps.map((step) => `${paint("bold", "Next:")} ${describeRemark(step, paint)}`),
  ];
  io.out(
    `${parts.filter((lines) => lines.length).map((lines) => lines.join("\n")).join("\n\n")}\n`,
  );
}
