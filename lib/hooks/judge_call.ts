import { resolve } from "@std/path";
import { type Invocation, parseLine } from "../call/invocation.ts";
import { readChoice, wordsAfter } from "../call/typed_skill.ts";
import {
  allowCall,
  askFirst,
  readToolCall,
  rewriteCall,
  type ToolCall,
} from "../hosts/claude/tool_call.ts";
import { keepDraft } from "../hosts/drafts.ts";
import { commandLine, readAgentCommand, shellLine } from "../hosts/shell_line.ts";
import { activeProjects } from "../journal/active.ts";
import type { Context } from "../journal/context.ts";
import { MAX_NOTE_BYTES } from "../notes/file.ts";
import { realPath } from "../platform/files.ts";
import type { Io } from "../platform/io.ts";
import { isInside } from "../platform/paths.ts";
import { projectsNamed } from "../projects/find.ts";
import type { Project } from "../projects/project.ts";
import { findProgram } from "../setup/site.ts";
import { clip, oneLine } from "../text/format.ts";
import type { Json } from "../text/json.ts";
import { runHook } from "./run_hook.ts";

const PREVIEW_CHARS = 1000;

/** `program` is the line that starts this copy of ctxhook. */
function answerCommand(io: Io, ctx: Context, tool: ToolCall, program: string): string | undefined {
  const command = readAgentCommand(tool.command ?? "", [program, "ctxhook"], tool.powerShell);
  if (!command) return undefined;
  const { args, input } = command;
  const applies = args[0] === "ctx" && args.includes("--apply");
  if (input !== undefined && args[0] !== "handoff" && !applies) return undefined;
  // The command's shell cannot tell a subagent from its parent.
  const caller = tool.agentId && !args.includes("--subagent") ? ["--subagent", tool.agentId] : [];
  const plainLine = (spelling: string): string => {
    const draft = input === undefined ? [] : ["--draft", keepDraft(ctx.places.stateRoot, input)];
    return commandLine(spelling, args.toSpliced(1, 0, ...caller, ...draft), tool.powerShell);
  };
  if (tool.asking) {
    // The full path works whatever the PATH is, and cannot be some other program.
    return mayRun(ctx, parseLine({ ...io, args }))
      ? allowCall(tool, { command: plainLine(program) })
      : undefined;
  }
  // The Bash sandbox applies `excludedCommands` only to a command with no here-document. The
  // spelling stays, so that the user's own rules still match, and any question shows the text.
  if (!input && !caller.length) return undefined;
  return rewriteCall(tool, {
    command: plainLine(command.program),
    ...input && {
      description: applies
        ? `Merge this into ctxhook's config: ${oneLine(input)}`
        : `Save this handoff: ${clip(oneLine(input), PREVIEW_CHARS)}`,
    },
  });
}

function answerRead(ctx: Context, tool: ToolCall, given: string): string | undefined {
  const file = realPath(resolve(ctx.cwd, given));
  if (!file) return undefined;
  if (tool.asking) return mayOpen(ctx, file) ? allowCall(tool) : undefined;
  // In most permission modes the host would read it without a question.
  return ctx.reader.isClosed(file) ? askFirst("ctxhook: this note is marked private.") : undefined;
}

/** Answers a call that reads a file or runs ctxhook. */
export function judgeCall(call: Invocation, payload: Json): Promise<void> {
  const program = shellLine(findProgram(call.io.env), Deno.build.os === "windows");
  return runHook(call, {
    name: "approve",
    payload,
    answer({ ctx }) {
      const tool = readToolCall(payload);
      const raw = tool.file
        ? answerRead(ctx, tool, tool.file)
        : answerCommand(call.io, ctx, tool, program);
      return Promise.resolve({ raw });
    },
  });
}

// What an agent may do without its host asking the user. Saying no here only means that it asks.

/** The flags that reach no other vault or session, and change no config. */
const SAFE_FLAGS = new Map(Object.entries({
  recall: ["profile", "limit", "explain"],
  status: [],
  map: ["page"],
  route: [],
  tune: [],
  log: ["since"],
  ctx: ["print", "clear"],
  handoff: [
    "show",
    "all",
    "repo",
    "draft",
    "done",
    "review",
    "defer",
    "next",
    "resolve",
    "clear",
    "merge",
  ],
}));

/** Outside the vault, only a note that was listed for this session. Never one that hides anything. */
export function mayOpen(ctx: Context, real: string): boolean {
  const { places: { vault }, journal, reader } = ctx;
  if (!vault || !isInside(vault, real)) return false;
  const delivered = Object.entries(journal.get("delivered"))
    .filter(([, stamp]) => !stamp.startsWith("!")).map(([path]) => path);
  // A note may have been listed by the name of a link to it.
  const listed = [...delivered, ...journal.get("related")]
    .find((path) => realPath(`${vault}/${path}`) === real);
  const mapped = activeProjects(ctx).some(({ context }) => context.includes(listed!));
  const note = listed || reader.seesVault ? reader.read(listed ?? real, mapped) : undefined;
  // The agent's own tool would show the secrets and comments that ctxhook leaves out.
  return note?.text !== undefined && !note.changed && note.size <= MAX_NOTE_BYTES;
}

/** Every project that the words can be taken to name, together or one by one. */
function projectsIn({ catalog }: Context, words: string[]): Project[] {
  return [words.join(" "), ...words].flatMap((name) => projectsNamed(catalog.all(), name));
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
  const { journal, reader } = ctx;
  const typed = wordsAfter(journal, "handoff");
  if (!flags.show && typed === undefined) return false;
  const own = [...activeProjects(ctx), ...projectsIn(ctx, readChoice(typed ?? "").words)]
    .map(({ id }) => id).concat(journal.get("loaded"));
  const anyProject = reader.seesVault || !flags.show;
  return namesOnly(
    ctx,
    operands,
    (project) => own.includes(project.id) || anyProject && reader.mayShow(project),
  );
}

/** Whether this call of ctxhook may run unasked. */
export function mayRun(ctx: Context, call: Invocation): boolean {
  const { command, operands, flags, mistake } = call;
  const isDryRun = command === "ctx" && flags["dry-run"];
  const safe = isDryRun ? ["apply", "dry-run", "draft"] : SAFE_FLAGS.get(command);
  if (!safe || mistake) return false;
  if (!Object.keys(flags).every((flag) => [...safe, "json", "help", "subagent"].includes(flag))) {
    return false;
  }
  if (command === "handoff") return mayHandOff(ctx, call);
  const names = ["recall", "map", "route"].includes(command) ? [] : operands;
  return ctx.reader.seesVault &&
    namesOnly(ctx, names, (project) => ctx.reader.mayShow(project));
}
