import { handoffSavedAt } from "../handoff/last_worked.ts";
import { terminalPainter } from "../platform/colour.ts";
import type { Context } from "../session/context.ts";
import { readPin } from "../session/pin.ts";
import { span } from "../text/durations.ts";
import { padToWidth, width } from "../text/width.ts";
import type { Invocation } from "./invocation.ts";
import { printJson } from "./output.ts";

const MAX_COLUMN = 40;

function activeIds({ session, places, policy, channelProjects, now }: Context): string[] {
  if (policy.isShared) return channelProjects;
  const active = session.get("active");
  return (active.length ? active : readPin(places, now)?.projects ?? []).map(({ id }) => id);
}

/** `ctx` with no project: lists those that the session may load. */
export async function listProjects({ io, flags }: Invocation, ctx: Context): Promise<void> {
  const { catalog, policy, now } = ctx;
  const active = activeIds(ctx);
  const listed = catalog.projects().filter((project) => policy.mayLoad(project, "chosen"));
  const times: (number | undefined)[] = [];
  for (const project of listed) times.push(await handoffSavedAt(ctx, project));
  const rows = listed.map((project, at) => {
    const { id, name, path, note } = project;
    const time = times[at];
    return { id, name, path, note, active: active.includes(id), time };
  });
  if (flags.json) {
    const projects = rows.map(({ time, ...row }) => (
      { ...row, handoff: time ? new Date(time).toISOString() : null }
    ));
    return printJson(io, { projects });
  }
  if (!rows.length) {
    return io.out(
      policy.isShared
        ? "This chat has no project.\n"
        : "There is no project yet. `ctxhook ctx --add PATH` makes a note or a folder one.\n",
    );
  }
  const paint = terminalPainter(io);
  const widest = (key: "id" | "name"): number =>
    Math.min(MAX_COLUMN, Math.max(...rows.map((row) => width(row[key]))));
  const [idWidth, nameWidth] = [widest("id"), widest("name")];
  const lines = rows.map(({ id, name, active, time }) => {
    const left = `${active ? "*" : " "} ${padToWidth(id, idWidth)}  ${padToWidth(name, nameWidth)}`;
    const age = paint("dim", time ? `handoff ${span(now - time)} ago` : "no handoff");
    return active ? `${paint("bold", left)}  ${age}  (active)\n` : `${left}  ${age}\n`;
  });
  io.out(lines.join(""));
}
