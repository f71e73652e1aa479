import { relative } from "@std/path";
import { type Invocation, parseLine } from "../call/invocation.ts";
import { wordsAfter } from "../call/typed_skill.ts";
import type { Project } from "../config/fields.ts";
import { allowCall, readToolCall, rewriteCall, type ToolCall } from "../hosts/claude/tool_call.ts";
import { keepDraft } from "../hosts/drafts.ts";
import { commandLine, readAgentCommand, shellLine } from "../hosts/shell_line.ts";
import { projectNotes } from "../inject/project/notes.ts";
import { activeProjects } from "../journal/active.ts";
import { readChoice } from "../journal/choose.ts";
import type { Context } from "../journal/context.ts";
import { isQuotable, locateNote, MAX_NOTE_BYTES, readNote } from "../notes/file.ts";
import { realPath } from "../platform/files.ts";
import type { Io } from "../platform/io.ts";
import { withSlashes } from "../platform/paths.ts";
import { projectsNamed } from "../projects/find.ts";
import { findProgram } from "../setup/site.ts";
import { clip, oneLine } from "../text/format.ts";
import { runHook } from "./run_hook.ts";

const PREVIEW_CHARS = 1000;

/** `program` is the line that starts this copy of ctxhook. */
function answerCommand(io: Io, ctx: Context, tool: ToolCall, program: string): string | undefined {
  const command = readAgentCommand(tool.command ?? "", [program, "ctxhook"], tool.powerShell);
  if (!command) return undefined;
  const { args, input } = command;
  if (input !== undefined && args[0] !== "handoff") return undefined;
  const plainLine = (spelling: string): string => {
    const draft = input === undefined ? [] : ["--draft", keepDraft(ctx.places.stateRoot, input)];
    return commandLine(spelling, args.toSpliced(1, 0, ...draft), tool.powerShell);
  };
  if (tool.asking) {
    // The full path works whatever the PATH is, and cannot be some other program.
    return mayRun(ctx, parseLine({ ...io, args }))
      ? allowCall(tool, { command: plainLine(program) })
      : undefined;
  }
  // The Bash sandbox applies `excludedCommands` only to a command with no here-document. The
  // spelling stays, so that the user's own rules still match, and any question shows the text.
  return input && rewriteCall(tool, {
    command: plainLine(command.program),
    description: `Save this handoff: ${clip(oneLine(input), PREVIEW_CHARS)}`,
  });
}

/** Answers Claude Code when it is about to ask the user, or to run a save. Silence changes nothing. */
export function run(call: Invocation): Promise<void> {
  const program = shellLine(findProgram(call.io.env), Deno.build.os === "windows");
  return runHook(call, {
    name: "approve",
    answer({ ctx, payload }) {
      const tool = readToolCall(payload!);
      const opens = tool.asking && tool.file && mayOpen(ctx, tool.file);
      const raw = opens ? allowCall(tool) : answerCommand(call.io, ctx, tool, program);
      return Promise.resolve({ raw });
    },
  });
}

// What an agent may do without its host asking the user. Saying no here only means that it asks.

/** The flags that reach no other vault or session, and change no config. */
const SAFE_FLAGS = new Map(Object.entries({
  recall: ["profile", "limit", "explain"],
  status: [],
  log: ["since"],
  ctx: ["print", "clear"],
  handoff: ["show", "all", "repo", "draft", "done", "review", "defer", "next", "resolve", "clear"],
}));

/** Outside the vault, only a note that was listed for this session. Never one that hides anything. */
export function mayOpen(ctx: Context, file: string): boolean {
  const { places: { vault }, session, policy } = ctx;
  const real = realPath(file);
  if (!vault || !real || !isQuotable(real)) return false;
  const note = locateNote(vault, withSlashes(relative(vault, real)));
  if (typeof note === "string" || note.size > MAX_NOTE_BYTES) return false;
  const delivered = Object.entries(session.get("delivered"))
    .filter(([, stamp]) => !stamp.startsWith("!")).map(([path]) => path);
  // A note may have been listed by the name of a link to it.
  const listed = [...delivered, ...session.get("related")]
    .find((path) => realPath(`${vault}/${path}`) === real);
  const text = listed || policy.seesVault ? readNote(note) : undefined;
  if (text === undefined) return false;
  const path = listed ?? note.path;
  const mapped = projectNotes(ctx, activeProjects(ctx)).notes
    .some((each) => each.path === path && each.mapped);
  // The agent's own tool would show the secrets and comments that ctxhook leaves out.
  return policy.mayShowNote(path, text, mapped) && policy.clean(text, path) === text;
}

/** Every project that the words can be taken to name, together or one by one. */
function projectsIn({ catalog }: Context, words: string[]): Project[] {
  return [words.join(" "), ...words].flatMap((name) => projectsNamed(catalog.projects(), name));
}

/**
 * Whether the words name known projects, and all of those pass. An unknown name does not pass:
 * the command looks at the vault afresh, and might find a new private project by it.
 */
function namesOnly(ctx: Context, words: string[], passes: (project: Project) => boolean): boolean {
  const known = (name: string): boolean => projectsIn(ctx, [name]).length > 0;
  return (words.every(known) || known(words.join(" "))) && projectsIn(ctx, words).every(passes);
}

/** Outside the vault, reading is for the session's own projects. Saving needs a typed /handoff. */
function mayHandOff(ctx: Context, { operands, flags }: Invocation): boolean {
  const { session, policy } = ctx;
  const typed = wordsAfter(session, "handoff");
  if (!flags.show && typed === undefined) return false;
  const own = [...activeProjects(ctx), ...projectsIn(ctx, readChoice(typed ?? "").words)]
    .map(({ id }) => id).concat(session.get("loaded"));
  const anyProject = policy.seesVault || !flags.show;
  return namesOnly(
    ctx,
    operands,
    (project) => own.includes(project.id) || anyProject && policy.mayShowProject(project),
  );
}

/** Whether this call of ctxhook may run unasked. */
export function mayRun(ctx: Context, call: Invocation): boolean {
  const { command, operands, flags, mistake } = call;
  const safe = SAFE_FLAGS.get(command);
  if (!safe || mistake) return false;
  if (!Object.keys(flags).every((flag) => [...safe, "json", "help"].includes(flag))) return false;
  if (command === "handoff") return mayHandOff(ctx, call);
  const names = command === "recall" ? [] : operands;
  return ctx.policy.seesVault &&
    namesOnly(ctx, names, (project) => ctx.policy.mayShowProject(project));
}
