// The prompt hook sees what the user typed, and nobody else can put words there. So it records a
// typed /ctx or /handoff, and the commands that follow can tell the user's wish from an agent's.

import type { HookCall } from "../hooks/run_hook.ts";
import { deliver } from "../inject/project/deliver.ts";
import { deactivate } from "../journal/active.ts";
import { chosenProjects, readChoice } from "../journal/choose.ts";
import type { Context } from "../journal/context.ts";
import type { Session } from "../journal/journal.ts";
import { Failure } from "../platform/failure.ts";
import { attempt } from "../platform/files.ts";
import { learnFromChoice } from "../routing/route.ts";

const MAX_CHARS = 2000;

/** The skill's name and arguments, as in "ctx blog"; "" if the prompt calls no skill of ours. */
function skillCall(prompt: string, prefix: string): string {
  // Gemini CLI may put other hooks' output first, and puts the command's text after a blank line.
  const text = prompt.replace(/^<hook_context>[^]*?<\/hook_context>/, "").trimStart();
  const call = text.startsWith(prefix) ? text.slice(prefix.length, MAX_CHARS) : "";
  return /^(?:ctx|handoff)(?:\s|$)/.test(call) ? call.split("\n\n")[0]! : "";
}

/** What the user typed after this skill's name, if the latest prompt called the skill. */
export function wordsAfter(session: Session, skill: "ctx" | "handoff"): string | undefined {
  const call = session.get("typedSkill");
  return call.startsWith(skill) ? call.slice(skill.length).trim() : undefined;
}

/** The arguments of `ctx --typed`. A host that quotes them safely passes them as operands. */
export function typedArguments(session: Session, operands: string[]): string {
  const words = operands.length || !session.id ? operands.join(" ") : wordsAfter(session, "ctx");
  if (words !== undefined) return words;
  throw new Failure({
    code: "prompt-not-seen",
    message: "Cannot tell what the user typed: ctxhook's prompt hook did not record it.",
    fix: "Run `ctxhook ctx` with the user's project, if any. `ctxhook doctor` checks the hooks.",
  });
}

/** The command has already put the notes, or its error, into the prompt. This stores the choice. */
async function storeChoice(ctx: Context, typed: string): Promise<void> {
  const { words, clear } = readChoice(typed);
  const projects = attempt(() => chosenProjects(ctx, words));
  if (!projects || clear === projects.length > 0) return;
  const ids = projects.map(({ id }) => id);
  ctx.policy.choose(ids);
  if (clear) deactivate(ctx);
  else await deliver(ctx, projects, { room: ctx.host.cap });
  await learnFromChoice(ctx, ids);
}

/** Records which skill the prompt calls. Where the shell has no session, it also acts on /ctx. */
export async function noteTypedSkill({ ctx, host, event }: HookCall): Promise<void> {
  ctx.session.set("typedSkill", skillCall(event.prompt ?? "", host.skillPrefix));
  const typed = wordsAfter(ctx.session, "ctx");
  if (typed && host.anonymousShell) await storeChoice(ctx, typed);
}
