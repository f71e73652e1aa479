import type { Context } from "../context.ts";
import { recapLine } from "../recap.ts";
import { markUnfinished, removeClaimed } from "./markers.ts";

/** Notes a human's prompt, so that a session killed in this very turn can still be reported. */
export function recordRequest(
  ctx: Pick<Context, "config" | "now" | "places" | "policy" | "session">,
  typed: string,
): void {
  const { session, policy, config, now } = ctx;
  if (policy.isShared) return session.set("turn", { at: now, requests: [] });
  const turn = session.get("turn");
  const requests = [...turn.requests.slice(-2), recapLine(typed, config.settings.limits)];
  session.set("turn", {
    at: now,
    requests: requests.filter(Boolean),
    awaitsCheckpoint: true,
    // An interrupted turn gets no checkpoint, so its changes are looked for with the next one's.
    since: turn.awaitsCheckpoint ? turn.since : Date.now(),
  });
  markUnfinished(ctx);
  removeClaimed(ctx);
}
