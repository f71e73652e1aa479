import { basename } from "@std/path";
import { type Invocation, option } from "../call/invocation.ts";
import { host, readUsage, type Usage } from "../hosts/claude/protocol.ts";
import { formatStatus, renderStatus, type Status } from "../inject/statusline.ts";
import { readPin } from "../journal/active.ts";
import { Journal, journalName } from "../journal/journal.ts";
import { describeProblem } from "../platform/failure.ts";
import { attempt } from "../platform/files.ts";
import type { Repository } from "../platform/git.ts";
import { painter } from "../platform/io.ts";
import { findPlacesLeniently, type Places, readable } from "../platform/places.ts";
import { runProgram } from "../platform/programs.ts";
import { readHead } from "../platform/refs.ts";
import { confine } from "../platform/sandbox.ts";
import { readPayload } from "../platform/stdin.ts";
import { oneLine } from "../text/format.ts";

const STDIN_MS = 500;
const GIT_MS = 1000;

/** Claude Code indents the line by this much. */
const INDENT = 2;

function usageParts({ percent, dollars, added, removed, model }: Usage): Status {
  return {
    context: percent === undefined ? undefined : `${Math.round(percent)}%`,
    cost: dollars === undefined ? undefined : `$${dollars.toFixed(2)}`,
    lines: (added ?? removed) === undefined ? undefined : `+${added ?? 0}/-${removed ?? 0}`,
    model: model && oneLine(model),
  };
}

/** The branch of a repository whose refs only git can read. */
async function askBranch({ root }: Repository): Promise<string | undefined> {
  const args = ["-C", root, "symbolic-ref", "--short", "-q", "HEAD"];
  const outcome = await runProgram("git", args, GIT_MS);
  return typeof outcome === "string" ? undefined : outcome.out.trim();
}

async function placeParts(
  places: Places,
  id: string | undefined,
  usage: Usage,
  call: Invocation,
): Promise<Status> {
  const { repository } = places;
  const head = repository && readHead(repository);
  const needsGit = head && !head.branch && !head.commit;
  confine({ read: readable(places), write: [places.stateRoot], run: needsGit });
  const journal = new Journal(places.state, id && journalName(id));
  const active = journal.get("active");
  const [first, ...rest] = active.length ? active : readPin(places, call.io.now)?.projects ?? [];
  // Only the statusline hears how full the context is, and the next prompt needs to know.
  if (usage.percent !== undefined) journal.set("contextUsed", Math.floor(usage.percent));
  try {
    journal.save();
  } catch { /* The hooks report a state folder that cannot be written. */ }
  const branch = needsGit
    ? await askBranch(repository!)
    : head?.branch ?? head?.commit?.slice(0, 7);
  return {
    project: first && (rest.length ? `${first.label} +${rest.length}` : first.label),
    branch: branch && oneLine(branch),
  };
}

/** Prints whatever parts it can find. It reads no config and no transcript. */
export async function run(call: Invocation): Promise<void> {
  const { io } = call;
  const payload = await readPayload(io, STDIN_MS).catch(() => {}) ?? {};
  const event = host.readEvent(payload);
  const usage = readUsage(payload);
  const launch = host.launchFolder(io.env) ?? event.launch ?? event.cwd ?? io.cwd();
  const places = attempt(() =>
    findPlacesLeniently(io.env, launch, option(call, "vault"), event.cwd ?? io.cwd())
  );
  const id = option(call, "session") ?? event.sessionId ?? host.sessionId(io.env);
  const status: Status = {
    folder: oneLine(basename(launch)),
    ...usageParts(usage),
    ...places && await placeParts(places, id, usage, call),
  };
  const template = option(call, "format");
  const columns = (Number(io.env("COLUMNS")) || Infinity) - INDENT;
  const line = template
    ? formatStatus(template, status)
    : renderStatus(status, columns, painter(!io.env("NO_COLOR")));
  if (call.mistake) io.err(`ctxhook: ${oneLine(describeProblem(call.mistake))}\n`);
  if (line) io.out(`${line}\n`);
}
