import { type Invocation, option, printJson } from "../call/invocation.ts";
import { needConfig, openShell } from "../call/open.ts";
import { typedArguments } from "../call/typed_skill.ts";
import { CONTEXT_NOTE, type Project } from "../config/fields.ts";
import { handoffSavedAt } from "../handoff/age.ts";
import { quote } from "../hosts/shell_line.ts";
import { deliver } from "../inject/project/deliver.ts";
import { deactivate, type Pin, pinFile, readPin } from "../journal/active.ts";
import { chosenProjects, type CtxRequest, EDITS, readChoice } from "../journal/choose.ts";
import type { Context } from "../journal/context.ts";
import { forgetDelivered } from "../journal/delivered.ts";
import { Session } from "../journal/journal.ts";
import { rememberWork } from "../journal/old_history.ts";
import { Failure, isFailure, reason } from "../platform/failure.ts";
import { remove } from "../platform/files.ts";
import { terminalPainter } from "../platform/io.ts";
import { readInput } from "../platform/stdin.ts";
import { replacePrivate } from "../platform/write.ts";
import { pathsCalled } from "../projects/project_path.ts";
import { learnFromChoice } from "../routing/route.ts";
import { relatedNotes } from "../search/focus.ts";
import { clip, HOUR, oneLine, printable, span } from "../text/format.ts";
import { padToWidth, width } from "../text/width.ts";
import { editProjects } from "./ctx_edit.ts";

const STDIN_MS = 2000;
const MAX_SUGGESTIONS = 5;

function pin({ places, session, config, now, report }: Context): void {
  const { pinHours } = config.settings.limits;
  const projects = session.get("active");
  const value: Pin = { projects, work: places.work, until: now + pinHours * HOUR };
  replacePrivate(pinFile(places), JSON.stringify(value));
  const labels = projects.map(({ label }) => label).join(", ");
  report({
    code: "pinned",
    message: `Pinned ${labels} for the next session, for up to ${pinHours} hours.`,
    fix: "`ctxhook ctx --clear` unpins it.",
  });
}

async function learn(ctx: Context, chosen: string[]): Promise<void> {
  const lesson = await learnFromChoice(ctx, chosen);
  ctx.session.save();
  if (!lesson || !lesson.taught && !chosen.length) return;
  const [prompt, ids] = [clip(oneLine(lesson.prompt), 60), chosen.join(", ") || "nothing"];
  const message = lesson.taught
    ? `Learned: prompts like "${prompt}" now load ${ids}.`
    : `If "${prompt}" should load ${ids}, repeat this command and it will.`;
  ctx.report({ code: "lesson", message, fix: "" });
}

/** The notes are worth having even where the choice cannot be kept, as in Codex's sandbox. */
async function storing(ctx: Context, store: () => Promise<void>): Promise<void> {
  const { stateRoot } = ctx.places;
  await store().catch((error) =>
    ctx.report({
      code: "state-unwritable",
      message: `Cannot remember the choice in ${stateRoot}: ${reason(error)}.`,
      fix: ctx.howToAllow(stateRoot),
    })
  );
}

/** Like `chosenProjects`, but a miss names the notes and folders that could be added. */
function chosenOrSuggest(ctx: Context, words: string[]): Project[] {
  const { catalog, files, policy } = ctx;
  try {
    return chosenProjects(ctx, words);
  } catch (error) {
    if (!isFailure(error, "project-unknown") || !files) throw error;
    const name = words.join(" ");
    const taken = new Set(catalog.projects().flatMap(({ path, note }) => [path, note]));
    const lines = pathsCalled(files, name)
      .filter((path) => !taken.has(path) && policy.mayShowPath(path)).slice(0, 50)
      .filter((path) => policy.mayShowFile(/\.md$/i.test(path) ? path : `${path}/${CONTEXT_NOTE}`))
      .slice(0, MAX_SUGGESTIONS)
      .map((path) => `\`ctxhook ctx --add ${quote(path, Deno.build.os === "windows")}\``);
    if (!lines.length) throw error;
    throw new Failure({
      code: error.code,
      message: `Cannot find the project "${name}".`,
      fix: `${error.fix} Or make a project of what is called that: ${lines.join(" or ")}.`,
    });
  }
}

async function load({ io, flags }: Invocation, opened: Context, words: string[]): Promise<void> {
  const projects = chosenOrSuggest(opened, words);
  const ctx = flags.print
    ? { ...opened, session: new Session(opened.places.state, undefined) }
    : opened;
  const { session, policy } = ctx;
  const ids = projects.map(({ id }) => id);
  policy.choose(ids);
  // The user asked for the notes, perhaps because a rewind dropped them.
  forgetDelivered(session);
  const { context, paths } = await deliver(ctx, projects, {
    room: ctx.room - 1,
    related: (paths) => relatedNotes(ctx, projects, paths),
  });
  if (flags.json) printJson(io, { projects: ids, files: paths, context });
  else io.out(`${io.isTerminal("stdout") ? printable(context) : context}\n`);
  if (flags.print) return;
  await storing(ctx, async () => {
    rememberWork(ctx);
    if (!session.id && !policy.isShared) return pin(ctx);
    session.save();
    await learn(ctx, ids);
  });
}

async function clear({ io, flags }: Invocation, ctx: Context): Promise<void> {
  if (ctx.policy.isShared) {
    throw new Failure({
      code: "shared-chat",
      message: "Cannot clear the project of a shared chat: its channel decides it.",
      fix: 'Change "channels" in the config.',
    });
  }
  deactivate(ctx);
  await storing(ctx, async () => {
    if (flags.print) return;
    remove(pinFile(ctx.places));
    ctx.session.save();
    await learn(ctx, []);
  });
  if (flags.json) printJson(io, { projects: [] });
  else io.out("No project is active now.\n");
}

function choiceIn(call: Invocation): CtxRequest {
  const { flags, operands } = call;
  const [action, second] = EDITS.filter((name) => flags[name]);
  if (second) {
    const message = `Cannot both ${action} and ${second}.`;
    throw new Failure({ code: "usage", message, fix: "Run one after the other." });
  }
  if (!action) return { words: operands, clear: !!flags.clear };
  // Unquoted, a path or a name with spaces arrives in parts.
  const subject = [option(call, action) ?? [], operands].flat().join(" ");
  return { words: [], clear: !!flags.clear, edit: { action, subject } };
}

async function act(
  call: Invocation,
  ctx: Context,
  { words, clear: clearing, edit }: CtxRequest,
): Promise<void> {
  const { io, flags } = call;
  if (clearing && (words.length || edit)) {
    const message = `Cannot both ${edit?.action ?? "load"} and clear.`;
    throw new Failure({ code: "usage", message, fix: "Give a project or --clear." });
  }
  if (edit && flags.print) {
    const message = `Cannot ${edit.action} with --print, which changes nothing.`;
    throw new Failure({ code: "usage", message, fix: "Leave --print out." });
  }
  if (clearing) return clear(call, ctx);
  needConfig(ctx);
  if (!edit) return words.length ? load(call, ctx, words) : listProjects(call, ctx);
  const { project: { id, name, path, note }, message } = await editProjects(ctx, edit);
  if (flags.json) printJson(io, { projects: [{ id, name, path, note }] });
  else io.out(`${oneLine(message)}\n`);
}

async function choose(call: Invocation): Promise<void> {
  const { io, flags, operands } = call;
  let choice = choiceIn(call);
  if (flags.stdin) {
    const input = await readInput(io, () => STDIN_MS - io.elapsed());
    const piped = readChoice(new TextDecoder().decode(input));
    choice = {
      edit: piped.edit ?? choice.edit,
      words: [...operands, ...piped.words],
      clear: piped.clear || choice.clear,
    };
  }
  // With --typed, the arguments are read after the sandbox is entered, so ask to write now.
  const mayEdit = choice.edit || flags.typed;
  const ctx = await openShell(
    call,
    ({ vault }) => ({ write: mayEdit && vault ? [vault] : [], run: true }),
  );
  if (flags.typed) choice = readChoice(typedArguments(ctx.session, operands));
  // An agent reads both streams as one, so the notes come before any remark.
  const remarks: Parameters<Context["report"]>[0][] = [];
  try {
    await act(call, { ...ctx, report: (remark) => remarks.push(remark) }, choice);
  } finally {
    remarks.forEach(ctx.report);
  }
}

export async function run(call: Invocation): Promise<void> {
  if (!call.flags.stdin && !call.flags.typed) return choose(call);
  // A skill stops without a word if its command fails, so the agent is told instead.
  await choose(call).catch((error) => call.io.out(`ctxhook: ${oneLine(reason(error))}\n`));
}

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
