import { type Invocation, option, printJson } from "../call/invocation.ts";
import { needConfig, openShell } from "../call/open.ts";
import { agentPath } from "../inject/paths.ts";
import { shownProjects } from "../journal/choose.ts";
import { unsavedWork } from "../journal/work.ts";
import { Failure } from "../platform/failure.ts";
import { terminalPainter } from "../platform/io.ts";
import { formatLog, readLog } from "../reports/log.ts";
import { withView } from "../search/view.ts";
import { readDatePhrase } from "../text/date_phrase.ts";
import { localDay } from "../text/dates.ts";

function firstDay(text: string, now: number): number {
  const range = readDatePhrase(text, now);
  if (range) return range.from;
  throw new Failure({
    code: "date-unreadable",
    message: `Cannot read "${text}" as one date.`,
    fix: 'Write it as 2027-01-02, "yesterday", "last week" or "30 days".',
  });
}

export async function run(call: Invocation): Promise<void> {
  const { io, flags, operands } = call;
  const since = firstDay(option(call, "since") ?? "7 days", io.now);
  const ctx = await openShell(call);
  needConfig(ctx);
  const projects = shownProjects(ctx, operands);
  const days = await withView(
    ctx,
    { vault: ctx.places.vault!, projects },
    (view) =>
      readLog(view, projects, since, operands.length > 0, (project) => unsavedWork(ctx, project)),
  );
  if (flags.json) return printJson(io, { since: localDay(since), days });
  const pathOf = (path: string): string => ctx.policy.isShared ? path : agentPath(ctx, path);
  const text = formatLog(days, terminalPainter(io), pathOf);
  io.out(
    `${text || `Nothing is recorded since ${localDay(since)}. --since looks further back.`}\n`,
  );
}
