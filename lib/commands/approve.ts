import { commandLine, readAgentCommand } from "../hosts/agent_command.ts";
import { allowCall, readToolCall, rewriteCall, type ToolCall } from "../hosts/claude/tool_call.ts";
import { keepDraft } from "../hosts/drafts.ts";
import { shellLine } from "../hosts/shell_line.ts";
import type { Io } from "../platform/io.ts";
import type { Context } from "../session/context.ts";
import { findProgram } from "../setup/site.ts";
import { clip } from "../text/phrases.ts";
import { oneLine } from "../text/printable.ts";
import { mayOpen, mayRun } from "./approvals.ts";
import type { Invocation } from "./invocation.ts";
import { parseLine } from "./parse_line.ts";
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
