import { type Invocation, option, printJson } from "../call/invocation.ts";
import { needConfig, needOwner, openShell } from "../call/open.ts";
import {
  type CtxRequest,
  EDITS,
  openTyped,
  readChoice,
  typedArguments,
  wordsAfter,
} from "../call/typed_skill.ts";
import { savedAt } from "../handoff/age.ts";
import { type HostName, HOSTS } from "../hosts/list.ts";
import { quote } from "../hosts/shell_line.ts";
import { livePaths } from "../index/open_index.ts";
import { deliver } from "../inject/project/deliver.ts";
import { deactivate, type Pin, pinFile, readPin } from "../journal/active.ts";
import type { Context } from "../journal/context.ts";
import { forgetDelivered } from "../journal/delivered.ts";
import { rememberWork } from "../journal/last_worked.ts";
import { locateNote, readNote } from "../notes/file.ts";
import { Failure, isFailure, reason } from "../platform/failure.ts";
import { remove } from "../platform/files.ts";
import { terminalPainter } from "../platform/io.ts";
import { readInput } from "../platform/stdin.ts";
import { replacePrivate } from "../platform/write.ts";
import { areInPlace, knownExactly } from "../projects/catalog.ts";
import type { Project } from "../projects/project.ts";
import { pathsCalled } from "../projects/project_path.ts";
import { namedProjects, withheldLine } from "../reader/names.ts";
import { learnFromChoice } from "../routing/route.ts";
import { clip, HOUR, oneLine, printable, span } from "../text/format.ts";
import { padToWidth, width } from "../text/width.ts";
import { editProjects } from "./ctx_edit.ts";

const STDIN_MS = 2000;
const MAX_SUGGESTIONS = 5;

function pin({ places, journal, config, now, reader, report }: Context): void {
  const { pinHours } = config.settings.limits;
  const projects = journal.get("active");
  const value: Pin = {
    projects,
    work: places.work,
    until: now + pinHours * HOUR,
    byUser: reader.isUser,
  };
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
  ctx.journal.save();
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

/** Like `namedProjects`, but a miss names the notes and folders that could be added. */
async function namedOrSuggest(ctx: Context, words: string[]): Promise<Project[]> {
  const { catalog, index, reader } = ctx;
  try {
    return namedProjects(ctx, words);
  } catch (error) {
    if (!isFailure(error, "project-unknown") || !index || reader.isShared) throw error;
    const name = words.join(" ");
    const taken = new Set(catalog.all().flatMap(({ path, note }) => [path, note]));
    const notes = await index.use(({ notes, unindexed }) => [...livePaths(notes), ...unindexed]);
    const lines = pathsCalled(notes, name)
      .filter((path) => !taken.has(path) && reader.isInReach(path)).slice(0, 50)
      .filter((path) => reader.label(path)).slice(0, MAX_SUGGESTIONS)
      .map((path) => `\`ctxhook ctx --add ${quote(path, Deno.build.os === "windows")}\``);
    if (!lines.length) throw error;
    throw new Failure({
      code: error.code,
      message: `Cannot find the project "${name}".`,
      fix: `${error.fix} Or make a project of what is called that: ${lines.join(" or ")}.`,
    });
  }
}

async function load({ io, flags }: Invocation, ctx: Context, words: string[]): Promise<void> {
  const projects = await namedOrSuggest(ctx, words);
  const { journal, reader } = ctx;
  const ids = projects.map(({ id }) => id);
  // The user asked for the notes, perhaps because a rewind dropped them.
  forgetDelivered(journal);
  const { context, paths } = await deliver(ctx, projects, { room: ctx.room - 1 });
  if (flags.json) printJson(io, { projects: ids, files: paths, context });
  else io.out(`${io.isTerminal("stdout") ? printable(context) : context}\n`);
  if (flags.print) return;
  await storing(ctx, async () => {
    if (ctx.isSubagent) return journal.save();
    rememberWork(ctx, ids);
    if (!journal.name && !reader.isShared) return pin(ctx);
    journal.save();
    await learn(ctx, ids);
  });
}

async function clear({ io, flags }: Invocation, ctx: Context): Promise<void> {
  needOwner(ctx, "clear the project");
  deactivate(ctx);
  await storing(ctx, async () => {
    if (flags.print) return;
    ctx.journal.save();
    if (ctx.isSubagent) return;
    remove(pinFile(ctx.places));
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
  if (action === "attach") {
    return {
      words: [],
      clear: !!flags.clear,
      edit: { action, subjects: [option(call, action)!], project: operands.join(" ") },
    };
  }
  // Unquoted, a path or a name with spaces arrives in parts.
  const given = flags[action]!;
  const subjects = [...given.slice(0, -1), [...given.slice(-1), ...operands].join(" ")];
  return { words: [], clear: !!flags.clear, edit: { action, subjects } };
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
  const edited = await editProjects(ctx, edit);
  const projects = edited.flatMap(({ projects }) => projects)
    .map(({ id, name, path, note }) => ({ id, name, path, note }));
  if (flags.json) printJson(io, { projects });
  else io.out(edited.map(({ message }) => `${oneLine(message)}\n`).join(""));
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
  const ctx = await openShell(call, {
    grants: ({ vault }) => ({ write: mayEdit && vault ? [vault] : [], run: true }),
    suffices(stored, places, journal) {
      const { words } = flags.typed ? readChoice(wordsAfter(journal, "ctx") ?? "") : choice;
      return words.length > 0 &&
        areInPlace(places, words.map((word) => knownExactly(stored, word)));
    },
  });
  if (flags.typed) choice = readChoice(typedArguments(ctx.journal, operands));
  // A chat's plugin passes on what the user typed, and no prompt comes of it.
  const isPlugin = flags.stdin && HOSTS[ctx.host.name as HostName].chatIds;
  openTyped(
    ctx,
    isPlugin ? choice.words.map((word) => `"${word}"`).join(" ") : wordsAfter(ctx.journal, "ctx"),
  );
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

function currentIds({ journal, places, reader, channelProjects, now }: Context): string[] {
  if (reader.isShared) return channelProjects;
  const active = journal.get("active");
  return (active.length ? active : readPin(places, now)?.projects ?? []).map(({ id }) => id);
}

/** `ctx` with no project: lists those that the session may load. */
export async function listProjects({ io, flags }: Invocation, ctx: Context): Promise<void> {
  const { reader, now } = ctx;
  const { withheld } = reader;
  const active = currentIds(ctx);
  const listed = reader.projects("chosen");
  const times: (number | undefined)[] = [];
  for (const { handoff } of listed) {
    const file = handoff ? locateNote(ctx.places.vault!, handoff) : "missing";
    times.push(
      typeof file === "string" ? undefined : await savedAt(ctx, { ...file, text: readNote(file) }),
    );
  }
  const rows = listed.map((project, at) => {
    const { id, name, path, note } = project;
    const time = times[at];
    return { id, name, path, note, active: active.includes(id), time };
  });
  if (flags.json) {
    const projects = rows.map(({ time, ...row }) => (
      { ...row, handoff: time ? new Date(time).toISOString() : null }
    ));
    return printJson(io, { projects, private: withheld || undefined });
  }
  if (!rows.length && !withheld) {
    return io.out(
      reader.isShared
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
  io.out(lines.join("") + (withheld ? `${withheldLine(withheld)}\n` : ""));
}
