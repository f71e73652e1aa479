import type { Invocation } from "../call/invocation.ts";
import { noteTypedSkill } from "../call/typed_skill.ts";
import type { Reply } from "../hosts/host.ts";
import { findTodos } from "../inject/brief/todos.ts";
import { handoffReminder, offerProjects, relatedNotes } from "../inject/hints.ts";
import { deliver } from "../inject/project/deliver.ts";
import { startingPoint } from "../journal/active.ts";
import { recordRequest } from "../journal/checkpoint.ts";
import { needsNotes } from "../journal/delivered.ts";
import { vaultRepository } from "../platform/places.ts";
import { loadBundle } from "../platform/sandbox.ts";
import { routePrompt } from "../routing/route.ts";
import { typedText } from "../routing/typed_text.ts";
import { type HookCall, runHook } from "./run_hook.ts";

/** The brief on a host that loses start-up text; elsewhere the todos, if no brief has run. */
async function lateBrief({ ctx, host, event }: HookCall, room: number): Promise<Reply> {
  const { journal, reader } = ctx;
  if (ctx.isSubagent || reader.isShared || journal.get("briefed") && event.source !== "startup") {
    return {};
  }
  if (!host.briefWithPrompt && ("todos" in journal.get("shown") || !findTodos(ctx))) return {};
  const { composeBrief, todosWithoutBrief } = await loadBundle<typeof import("./session_start.js")>(
    import.meta.resolve("./session_start.js"),
  );
  if (!host.briefWithPrompt) return { context: await todosWithoutBrief(ctx, room) };
  const { context, notice } = await composeBrief(ctx, { source: "startup", room });
  return { context, lines: notice };
}

async function answer(call: HookCall): Promise<Reply | void> {
  const { ctx, host, event } = call;
  const { promptChars } = ctx.config.settings.limits;
  const typed = event.prompt === undefined ? undefined : typedText(event.prompt, promptChars);
  const human = typed !== undefined;
  const opened = await noteTypedSkill(ctx, host, event.prompt);
  if (opened || !human && host.keepsContext) return { context: opened };

  const { projects: current, offered: claimants } = startingPoint(ctx, "prompt");
  const decision = await routePrompt(ctx, typed ?? "", current.map(({ id }) => id));
  const matched = decision.projects;
  // A subagent was given the paths of its parent's notes when it started.
  const lacksNotes = !ctx.isSubagent && needsNotes(ctx, current);
  const projects = matched.length ? matched : lacksNotes ? current : [];

  const briefRoom = Math.floor(ctx.room * (projects.length ? 0.3 : 0.6));
  const { context: brief = "", lines }: Reply = human ? await lateBrief(call, briefRoom) : {};
  const offer = offerProjects(
    ctx,
    matched.length ? decision.offered : [...decision.offered, ...claimants],
    decision.forUserOnly,
  );
  const reminder = handoffReminder(ctx);
  const block = await deliver(ctx, projects, {
    room: ctx.room - host.measure([brief, "", offer.context, reminder].join("\n\n")),
    quiet: !matched.length,
  });
  if (human) recordRequest(ctx, typed, event.transcript);
  const texts = [brief, block.context, offer.context, reminder].filter(Boolean);
  const left = ctx.room - host.measure([...texts, ""].join("\n\n"));
  const related = relatedNotes(ctx, typed ?? "", matched.length ? matched : current, left);
  return {
    context: [...texts, related.context].filter(Boolean).join("\n\n"),
    notice: [block.notice, offer.notice, related.notice, reminder].filter(Boolean).join(" "),
    lines,
  };
}

export function run(call: Invocation): Promise<void> {
  return runHook(call, {
    name: "prompt",
    // Git gives the brief its first part, and dates a handoff that states no date.
    grants: (_, host, places) => ({ run: host.briefWithPrompt || !!vaultRepository(places) }),
    answer,
  });
}
