import type { Invocation } from "../call/invocation.ts";
import type { Reply } from "../hosts/host.ts";
import { type HostName, HOSTS } from "../hosts/list.ts";
import { composeBrief } from "../inject/brief/brief.ts";
import { offerProjects } from "../inject/hints.ts";
import { deliver } from "../inject/project/deliver.ts";
import { subagentContext } from "../inject/project/notes.ts";
import { activeProjects, startingPoint } from "../journal/active.ts";
import { catchUp, transcriptPaths } from "../journal/checkpoint.ts";
import { forgetInjected } from "../journal/delivered.ts";
import { openTurns } from "../journal/work.ts";
import { outdatedWiring } from "../setup/installs.ts";
import { BRIEF_START } from "../text/frames.ts";
import { type HookCall, runHook } from "./run_hook.ts";

// A prompt loads these from here when it has to bring the brief itself.
export { composeBrief };
export { todosWithoutBrief } from "../inject/brief/todos.ts";

/** Of the host's cap, the most that the brief takes when a project's notes follow it. */
const BRIEF_SHARE = 0.5;

async function answer({ ctx, host, payload, event }: HookCall): Promise<Reply | void> {
  if (ctx.isSubagent || event.source === "subagent") {
    return { context: subagentContext(ctx, activeProjects(ctx)) };
  }
  await catchUp(ctx, (name) => HOSTS[name as HostName]?.transcript);
  const outdated = payload && ctx.attended && outdatedWiring(ctx.places.stateRoot, host.name);
  if (outdated) ctx.report(outdated);
  if (payload && host.briefWithPrompt) return;
  const source = event.source ?? "startup";
  if (source === "compact") forgetInjected(ctx.journal);
  const { projects, offered } = startingPoint(ctx, source);
  const offer = offerProjects(ctx, offered, []);
  const room = ctx.room - host.measure(offer.context) - 2;
  const briefRoom = Math.floor(projects.length ? room * BRIEF_SHARE : room);
  const { context: brief, notice: lines } = await composeBrief(ctx, {
    source,
    room: briefRoom,
    projects,
  });
  const top = brief || BRIEF_START;
  const block = await deliver(ctx, projects, { room: room - host.measure(top) - 2, quiet: true });
  const rest = [block.context, offer.context].filter(Boolean);
  return {
    context: rest.length ? [top, ...rest].join("\n\n") : brief,
    notice: block.notice || offer.notice,
    lines,
  };
}

export function run(call: Invocation): Promise<void> {
  return runHook(call, {
    name: "session-start",
    // A session that is in mid-turn has its latest steps only in its transcript.
    grants: (_event, _host, places) => ({
      run: true,
      read: openTurns(places).flatMap((other) => transcriptPaths(other)),
    }),
    answer,
  });
}
