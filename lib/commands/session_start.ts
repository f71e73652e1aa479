import { BRIEF_START, composeBrief } from "../brief/compose.ts";
import { startingProjects } from "../context/starting.ts";
import { forgetDelivered } from "../session/delivered.ts";
import type { Reply } from "../hosts/host.ts";
import { type HookCall, runHook } from "./hook.ts";
import type { Invocation } from "./invocation.ts";

/** Of the host's cap, the most that the brief takes when a project's notes follow it. */
const BRIEF_SHARE = 0.5;

async function answer({ scene, host, payload, event }: HookCall): Promise<Reply | void> {
  if (payload && host.briefWithPrompt) return;
  const source = event.source ?? "startup";
  const { room } = scene;
  if (source === "compact") forgetDelivered(scene.session);
  const projects = await startingProjects(scene, source);
  if (!projects.length) return { context: await composeBrief(scene, { source, room }) };
  const brief = await composeBrief(scene, { source, room: room * BRIEF_SHARE | 0, projects });
  const top = `${brief || BRIEF_START}\n\n`;
  const { deliver } = await import("../context/deliver.ts");
  const { context, notice } = await deliver(scene, projects, {
    room: room - host.measure(top),
    quiet: true,
  });
  return { context: context ? top + context : brief, notice };
}

export function run(call: Invocation): Promise<void> {
  return runHook(call, { name: "session-start", grants: () => ({ run: true }), answer });
}
