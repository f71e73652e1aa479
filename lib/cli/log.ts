import { type Invocation, option, printJson } from "../call/invocation.ts";
import { openShell } from "../call/open.ts";
import { Failure } from "../platform/failure.ts";
import { terminalPainter } from "../platform/io.ts";
import { formatLog, readLog } from "../reports/log.ts";
import { readDatePhrase } from "../text/date_phrase.ts";
import { localDay } from "../text/dates.ts";
import { withReported } from "./reported.ts";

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
  const days = await withReported(
    ctx,
    operands,
    true,
    (projects, view) => readLog(ctx, view, projects, since, operands.length > 0),
  );
  if (flags.json) return printJson(io, { since: localDay(since), days });
  const text = formatLog(days, terminalPainter(io), (path) => ctx.reader.label(path) ?? "");
  io.out(
    `${text || `Nothing is recorded since ${localDay(since)}. --since looks further back.`}\n`,
  );
}
