import { BRIEFED } from "../brief/briefed.ts";
import { briefForPrompt } from "../brief/first_prompt.ts";
import { recordRequest } from "../checkpoint/record_request.ts";
import type { Project } from "../config/types.ts";
import { rememberWork } from "../session/last_worked.ts";
import { handoffReminder } from "../session/reminder.ts";
import type { Scene } from "../session/scene.ts";
import { startingProjects } from "../context/starting.ts";
import { isOwed } from "../session/delivered.ts";
import type { Reply } from "../hosts/host.ts";
import { loadLearner } from "../learning/files.ts";
import { logPrompt } from "../learning/log.ts";
import { asksToResume } from "../routing/resume.ts";
import { openRouter, type Routing } from "../routing/route.ts";
import { typedText } from "../routing/typed_text.ts";
import { type HookCall, runHook } from "./hook.ts";
import type { Invocation } from "./invocation.ts";

async function routePrompt(
  scene: Scene,
  typed: string,
  standing: Project[],
): Promise<Routing | undefined> {
  // A mapped chat is about its project, whatever is said in it.
  if (!typed || !scene.config.size || scene.shared || scene.channelProjects.length) {
    return undefined;
  }
  const active = standing.map(({ id }) => id);
  const routing = await (await openRouter(scene, await loadLearner(scene)))(typed, active);
  if (!routing.projects.length && !active.length && asksToResume(typed)) {
    return {
      ...routing,
      projects: (await import("../context/pick_up.ts")).lastWorkedProjects(scene),
    };
  }
  await logPrompt(scene, typed, active, routing);
  return routing;
}

async function opening({ scene, host, event }: HookCall, room: number): Promise<string> {
  if (scene.shared) return "";
  if (!host.briefWithPrompt) return await briefForPrompt(scene, { room });
  if (scene.session.get(BRIEFED) && event.source !== "startup") return "";
  return (await import("../brief/compose.ts")).composeBrief(scene, { source: "startup", room });
}

async function answer(call: HookCall): Promise<Reply | void> {
  const { scene, host, event } = call;
  const { promptChars } = scene.config.settings.limits;
  const typed = event.prompt === undefined ? undefined : typedText(event.prompt, promptChars);
  const human = typed !== undefined;
  if (!human && host.anonymousShell) {
    await (await import("./typed_ctx.ts")).takeTypedCtx(scene, event.prompt ?? "");
  }
  if (!human && host.keepsContext) return;
  if (human) recordRequest(scene, typed);
  const standing = await startingProjects(scene, "prompt");
  const routing = await routePrompt(scene, typed ?? "", standing);
  const matched = routing?.projects ?? [];
  const projects = matched.length ? matched : isOwed(scene, standing) ? standing : [];
  const brief = human
    ? await opening(call, Math.floor(scene.room * (projects.length ? 0.3 : 0.6)))
    : "";
  const reminder = handoffReminder(scene);
  const block = projects.length
    ? await (await import("../context/deliver.ts")).deliver(scene, projects, {
      room: scene.room - host.measure(`${brief}\n\n\n\n${reminder}`),
      quiet: !matched.length,
    })
    : undefined;
  rememberWork(scene);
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
