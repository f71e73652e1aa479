import { briefForPrompt } from "../inject/brief/first_prompt.ts";
import { recordRequest } from "../session/checkpoint/record_request.ts";
import type { Project } from "../config/types.ts";
import { rememberWork } from "../session/last_worked.ts";
import { handoffReminder } from "../session/reminder.ts";
import type { Context } from "../session/context.ts";
import { startingProjects } from "../session/starting.ts";
import { needsNotes } from "../session/delivered.ts";
import type { Reply } from "../hosts/host.ts";
import { loadLearner } from "../routing/learning/files.ts";
import { logPrompt } from "../routing/learning/log.ts";
import { asksToResume } from "../routing/resume.ts";
import { openRouter, type Routing } from "../routing/route.ts";
import { typedText } from "../routing/typed_text.ts";
import { type HookCall, runHook } from "./run_hook.ts";
import type { Invocation } from "./invocation.ts";
import { lastWorkedProjects } from "../handoff/last_worked.ts";
import { takeTypedCtx } from "./typed_ctx.ts";
import { deliver } from "../inject/project/deliver.ts";
import { loadBrief } from "../inject/brief/load.ts";

async function routePrompt(
  ctx: Context,
  typed: string,
  standing: Project[],
): Promise<Routing | undefined> {
  // A mapped chat is about its project, whatever is said in it.
  if (!typed || !ctx.catalog.size || ctx.shared || ctx.channelProjects.length) {
    return undefined;
  }
  const active = standing.map(({ id }) => id);
  const routing = await (await openRouter(ctx, await loadLearner(ctx)))(typed, active);
  if (!routing.projects.length && !active.length && asksToResume(typed)) {
    return {
      ...routing,
      projects: lastWorkedProjects(ctx),
    };
  }
  await logPrompt(ctx, typed, active, routing);
  return routing;
}

async function opening({ ctx, host, event }: HookCall, room: number): Promise<string> {
  if (ctx.shared) return "";
  if (!host.briefWithPrompt) return await briefForPrompt(ctx, { room });
  if (ctx.session.get("briefed") && event.source !== "startup") return "";
  return loadBrief(ctx, { source: "startup", room });
}

async function answer(call: HookCall): Promise<Reply | void> {
  const { ctx, host, event } = call;
  const { promptChars } = ctx.config.settings.limits;
  const typed = event.prompt === undefined ? undefined : typedText(event.prompt, promptChars);
  const human = typed !== undefined;
  if (!human && host.anonymousShell) {
    await takeTypedCtx(ctx, event.prompt ?? "");
  }
  if (!human && host.keepsContext) return;
  if (human) recordRequest(ctx, typed);
  const standing = await startingProjects(ctx, "prompt");
  const routing = await routePrompt(ctx, typed ?? "", standing);
  const matched = routing?.projects ?? [];
  const projects = matched.length ? matched : needsNotes(ctx, standing) ? standing : [];
  const brief = human
    ? await opening(call, Math.floor(ctx.room * (projects.length ? 0.3 : 0.6)))
    : "";
  const reminder = handoffReminder(ctx);
  const block = projects.length
    ? await deliver(ctx, projects, {
      room: ctx.room - host.measure(`${brief}\n\n\n\n${reminder}`),
      quiet: !matched.length,
    })
    : undefined;
  rememberWork(ctx);
  const also = routing?.passedOver.slice(0, 3).map(({ id, name }) =>
    `Also matched ${name}: ${host.skillPrefix}ctx ${id}`
  );
  return {
    context: [brief, block?.context, reminder].filter(Boolean).join("\n\n"),
    notice: [block?.notice, also?.join(". "), reminder].filter(Boolean).join(" "),
  };
}

export function run(call: Invocation): Promise<void> {
  return runHook(call, {
    name: "prompt",
    grants: (_, host) => ({ run: host.briefWithPrompt }),
    answer,
  });
}
