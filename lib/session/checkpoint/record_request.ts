import { join } from "@std/path";
import type { Context } from "../context.ts";
import { appendPrivate, attempt, stat } from "../../platform/files.ts";
import { digest } from "../../text/hash.ts";
import { clip, oneLine } from "../../text/phrases.ts";
import { redact } from "../../text/redact.ts";
import { markersFolder } from "../files.ts";

/** Named for the work folder and the session; it holds the session's id. */
export function markerFile(ctx: Context, id: string): string {
  return join(markersFolder(ctx.places.state), `${digest(ctx.places.work)}.${digest(id)}`);
}

export function markUnfinished(ctx: Context): void {
  const { id } = ctx.session;
  const file = id && markerFile(ctx, id);
  // Saving the session reports a state folder that cannot be written.
  if (file && !stat(file)) attempt(() => appendPrivate(file, `${id}\n`));
}

/** A message as a recap keeps it. It is redacted before the cut, which could hide half a key. */
export function recapLine({ config }: Context, text: string): string {
  return clip(oneLine(redact(text.slice(0, 2000))), config.settings.limits.recapChars);
}

/** Notes a human's prompt, so that a session killed in this very turn can still be reported. */
export function recordRequest(ctx: Context, typed: string): void {
  const { session, shared, now } = ctx;
  const requests = shared ? [] : [...session.get("turn").requests.slice(-2), recapLine(ctx, typed)];
  session.set("turn", { at: now, requests: requests.filter(Boolean) });
  if (!shared) markUnfinished(ctx);
}
