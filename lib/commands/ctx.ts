import { deactivate } from "../session/active.ts";
import { chosenProjects, readChoice } from "../session/choose.ts";
import { deliver } from "../inject/project/deliver.ts";
import { forgetDelivered } from "../session/delivered.ts";
import { rememberWork } from "../session/last_worked.ts";
import { handoffTime } from "../handoff/last_worked.ts";
import { type Pin, pinFile, readPin } from "../session/pin.ts";
import type { Context } from "../session/context.ts";
import { observeWork } from "../routing/learning/observe.ts";
import { terminalPainter } from "../platform/colour.ts";
import { Failure, reason } from "../platform/failure.ts";
import { remove } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { readInput } from "../platform/stdin.ts";
import { Session } from "../session/store.ts";
import { clip, HOUR, oneLine, printable, span } from "../text/phrases.ts";
import type { Invocation } from "./invocation.ts";
import { needConfig, openShell, printJson } from "./open_shell.ts";
import { relatedNotes } from "../memory/related.ts";

function list({ io, flags }: Invocation, ctx: Context): void {
  const { config, catalog, session, places, shared, now } = ctx;
  const active = shared ??
    (session.get("active").length ? session.get("active") : readPin(places, now)?.projects ?? [])
      .map((
        { id },
      ) => id);
  const projects = catalog.projects().filter(({ id }) => shared?.includes(id) ?? true).map(
    (project) => {
      const time = handoffTime(places.vault!, project);
      const { id, name } = project;
      return {
        id,
        name,
        active: active.includes(id),
        handoff: time ? new Date(time).toISOString() : null,
        time,
      };
    },
  );
  if (flags.json) return printJson(io, { projects: projects.map(({ time: _, ...rest }) => rest) });
  if (!projects.length) {
    return io.out(
      shared
        ? "This chat has no project.\n"
        : `No project is mapped yet. Add one to ${config.file}.\n`,
    );
  }
  const paint = terminalPainter(io);
  const [ids, names] = (["id", "name"] as const).map((key) =>
    Math.min(40, Math.max(...projects.map((row) => row[key].length)))
  );
  io.out(
    projects.map(({ id, name, active, time }) => {
      const left = `${active ? "*" : " "} ${id.padEnd(ids!)}  ${name.padEnd(names!)}`;
      const age = time ? `handoff ${span(now - time)} ago` : "no handoff";
      return `${active ? paint("bold", left) : left}  ${paint("dim", age)}${
        active ? "  (active)" : ""
      }\n`;
    }).join(""),
  );
}

function pin({ places, session, config, now, report }: Context): void {
  const { pinHours } = config.settings.limits;
  const value: Pin = {
    projects: session.get("active"),
    work: places.work,
    until: now + pinHours * HOUR,
  };
  replacePrivate(pinFile(places), JSON.stringify(value));
  const labels = value.projects.map(({ label }) => label).join(", ");
  report(
    `Pinned ${labels} for the next session, for up to ${pinHours} hours. \`ctxhook ctx --clear\` unpins it.`,
  );
}

async function learn(ctx: Context, worked: string[]): Promise<void> {
  const lesson = await observeWork(ctx, { worked, by: "ctx" });
  await ctx.session.save();
  if (!lesson || !lesson.taught && !worked.length) return;
  const [prompt, ids] = [clip(oneLine(lesson.prompt), 60), worked.join(", ") || "nothing"];
  ctx.report(
    lesson.taught
      ? `Learned: prompts like "${prompt}" now load ${ids}.`
      : `If "${prompt}" should load ${ids}, repeat this command and it will.`,
  );
}

async function load(call: Invocation, opened: Context, words: string[]): Promise<void> {
  const { io, flags } = call;
  const projects = chosenProjects(opened, words);
  const ctx = flags.print
    ? { ...opened, session: new Session(opened.places.state, undefined) }
    : opened;
  const { session, places, shared } = ctx;
  // The user asked for the notes, perhaps because a rewind dropped them.
  forgetDelivered(session);
  const { context, paths } = await deliver(ctx, projects, {
    room: ctx.room - 1,
    related: places.outside || shared
      ? undefined
      : async (paths) => relatedNotes(ctx, projects, paths),
  });
  const ids = projects.map(({ id }) => id);
  if (flags.json) printJson(io, { projects: ids, files: paths, context });
  else {io.out(
      `${io.isTerminal("stdout") ? printable(context) : context}\n`,
    );}
  if (flags.print) return;
  await storing(ctx, async () => {
    rememberWork(ctx);
    if (!session.id && !shared) return pin(ctx);
    await session.save();
    await learn(ctx, ids);
  });
}

async function clear({ io, flags }: Invocation, ctx: Context): Promise<void> {
  if (ctx.shared) {
    throw new Failure("Cannot clear the project of a shared chat: its channel decides it.");
  }
  deactivate(ctx);
  await storing(ctx, async () => {
    if (flags.print) return;
    remove(pinFile(ctx.places));
    await ctx.session.save();
    await learn(ctx, []);
  });
  if (flags.json) printJson(io, { projects: [] });
  else io.out("No project is active now.\n");
}

/** The notes are worth having even where the choice cannot be kept, as in Codex's sandbox. */
async function storing({ places, report }: Context, store: () => Promise<void>): Promise<void> {
  await store().catch((error) =>
    report(
      `Cannot remember the choice in ${places.stateRoot}: ${
        reason(error)
      }. Allow writing there, or set CTXHOOK_STATE_DIR.`,
    )
  );
}

async function choose(call: Invocation, words: string[], clearing: boolean): Promise<void> {
  if (clearing && words.length) {
    throw new Failure("Cannot both load and clear. Give a project or --clear.");
  }
  const ctx = await openShell(call);
  if (clearing) return clear(call, ctx);
  needConfig(ctx);
  return words.length ? load(call, ctx, words) : list(call, ctx);
}

export async function run(call: Invocation): Promise<void> {
  if (!call.flags.stdin) return choose(call, call.operands, call.flags.clear !== undefined);
  // A skill stops without a word if its command fails, so the agent is told instead.
  try {
    const text = new TextDecoder().decode(await readInput(call.io, () => 2000 - call.io.elapsed()));
    const { words, clear } = readChoice(text);
    await choose(call, [...call.operands, ...words], clear || call.flags.clear !== undefined);
  } catch (error) {
    call.io.out(`ctxhook: ${oneLine(reason(error))}\n`);
  }
}
