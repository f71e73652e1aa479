import type { Context } from "./context.ts";

/** Suggests a handoff once each time that the context window fills up. */
export function handoffReminder(
  { session, config, host }: Pick<Context, "config" | "host" | "session">,
): string {
  const used = session.get("contextUsed");
  const full = used >= config.settings.limits.reminderPercent;
  const due = full && !session.get("reminded");
  session.set("reminded", full);
  return due
    ? `The context window is ${used}% full. ${host.skillPrefix}handoff saves the session's state before it is compacted.`
    : "";
}
