import type { Slot } from "../state/session.ts";
import type { Scene } from "./scene.ts";

/** The share of the context window in use, as the statusline last heard it. */
export const CONTEXT_USED: Slot<number> = { key: "contextUsed", empty: 0 };

const REMINDED: Slot<boolean> = { key: "reminded", empty: false };

/** Suggests a handoff once each time that the context window fills up. */
export function handoffReminder({ session, config, host }: Scene): string {
  const used = session.get(CONTEXT_USED);
  const full = used >= config.settings.limits.reminderPercent;
  const due = full && !session.get(REMINDED);
  session.set(REMINDED, full);
  return due
    ? `The context window is ${used}% full. ${host.skillPrefix}handoff saves the session's state before it is compacted.`
    : "";
}
