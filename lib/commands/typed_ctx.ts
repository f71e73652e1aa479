import { deactivate } from "../session/active.ts";
import { chosenProjects, readChoice } from "../session/choose.ts";
import { deliver } from "../inject/project/deliver.ts";
import type { Context } from "../session/context.ts";
import { observeWork } from "../routing/learning/observe.ts";
import { attempt } from "../platform/files.ts";

/**
 * Makes a typed `/ctx` the session's choice, on a host whose shell does not know its session.
 * The command itself has already put the notes, or its error, into the prompt.
 */
export async function takeTypedCtx(ctx: Context, prompt: string): Promise<void> {
  const typed = prompt.match(/^(?:<hook_context>[^]*?<\/hook_context>)?\s*\/ctx (.*)/)?.[1];
  const { words, clear } = readChoice(typed ?? "");
  const projects = attempt(() => chosenProjects(ctx, words));
  if (!projects || clear === projects.length > 0) return;
  if (clear) deactivate(ctx);
  else await deliver(ctx, projects, { room: ctx.host.cap });
  await observeWork(ctx, { worked: projects.map(({ id }) => id), by: "ctx" });
}
