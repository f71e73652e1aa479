import { startingProjects } from "../session/starting.ts";
import { forgetInjected } from "../session/delivered.ts";
import type { Reply } from "../hosts/host.ts";
import { type HookCall, runHook } from "./run_hook.ts";
import type { Invocation } from "./invocation.ts";
import { deliver } from "../inject/project/deliver.ts";
import { loadBrief } from "../inject/on_demand.ts";
import { BRIEF_START } from "../text/frames.ts";
import { subagentContext } from "../inject/subagent.ts";
import { activeProjects } from "../session/active.ts";

/** Of the host's cap, the most that the brief takes when a project's notes follow it. */
const BRIEF_SHARE = 0.5;

async function answer({ ctx, host, payload, event }: HookCall): Promise<Reply | void> {
  // A subagent has its parent's session id, so it must not change what the session has had.
  if (event.source === "subagent") return { context: subagentContext(ctx, activeProjects(ctx)) };
  if (payload && host.briefWithPrompt) return;
  const source = event.source ?? "startup";
  const { room } = ctx;
  if (source === "compact") forgetInjected(ctx.session);
  const projects = await startingProjects(ctx, source);
  const { composeBrief } = await loadBrief();
  if (!projects.length) return { context: await composeBrief(ctx, { source, room }) };
  const brief = await composeBrief(ctx, { source, room: room * BRIEF_SHARE | 0, projects });
  const top = `${brief || BRIEF_START}\n\n`;
  const { context, notice } = await deliver(ctx, projects, {
    room: room - host.measure(top),
    quiet: true,
  });
  return { context: context ? top + context : brief, notice };
}

export function run(call: Invocation): Promise<void> {
  return runHook(call, { name: "session-start", grants: () => ({ run: true }), answer });
}
