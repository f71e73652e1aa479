import { type Invocation, printJson } from "../call/invocation.ts";
import { openShell } from "../call/open.ts";
import { markSeen } from "../journal/work.ts";
import { attempt } from "../platform/files.ts";
import { terminalPainter } from "../platform/io.ts";
import { shownId } from "../projects/project.ts";
import { formatStatuses } from "../reports/format_status.ts";
import { type ProjectStatus, projectStatuses } from "../reports/status.ts";
import { localDay } from "../text/dates.ts";
import { withReported } from "./reported.ts";

const USUAL_SCREEN = { columns: 100, rows: 40 };

function asJson(
  { project, handoffAt, status, next, otherOpen, overdue, unsaved }: ProjectStatus,
): object {
  return {
    id: shownId(project),
    name: project.name,
    handoff: handoffAt ? new Date(handoffAt).toISOString() : null,
    status: status || null,
    next,
    open: otherOpen,
    overdue: overdue.map((task) => ({ ...task, due: localDay(task.due) })),
    unsaved: unsaved.map(({ at, requests, files, reply, plan, transcript }) => (
      {
        at: new Date(at).toISOString(),
        requests,
        files: files.map(({ path }) => path),
        reply: reply ?? null,
        plan,
        transcript,
      }
    )),
  };
}

export async function run(call: Invocation): Promise<void> {
  const { io, flags, operands } = call;
  const ctx = await openShell(call, { grants: () => ({ run: true }) });
  const statuses = await withReported(
    ctx,
    operands,
    false,
    (projects, view) => projectStatuses(ctx, view, projects),
  );
  // Whoever has seen a project's unsaved work in full can cover it with a handoff.
  const isInFull = operands.length > 0 || !ctx.places.vault;
  if (isInFull) markSeen(ctx, statuses.flatMap(({ unsaved }) => unsaved));
  attempt(() => ctx.journal.save());
  if (flags.json) return printJson(io, { projects: statuses.map(asJson) });
  if (!statuses.length) return io.out("There is no project. `ctxhook ctx --add PATH` adds one.\n");
  // Shells do not export COLUMNS, and a terminal that has no size gives 0.
  const screen = io.isTerminal("stdout") ? attempt(() => Deno.consoleSize()) : undefined;
  const columns = Number(io.env("COLUMNS")) || screen?.columns || USUAL_SCREEN.columns;
  // The shell's next prompt takes a row.
  const rows = (screen?.rows || USUAL_SCREEN.rows) - 1;
  const layout = { now: ctx.now, columns, rows, paint: terminalPainter(io) };
  io.out(`${formatStatuses(statuses, isInFull, layout)}\n`);
}
