import type { Project } from "../config/fields.ts";
import { stampOf, stat } from "../platform/files.ts";
import type { Context } from "./context.ts";
import type { Session } from "./journal.ts";

export function forgetDelivered(session: Session): void {
  session.set("delivered", {});
}

/** The host has dropped all that was injected, the brief included. */
export function forgetInjected(session: Session): void {
  forgetDelivered(session);
  session.set("related", []);
  session.set("briefed", false);
  session.set("shown", {});
}

function stampInVault({ places }: Context, path: string): string {
  return stampOf(stat(`${places.vault}/${path}`));
}

/** Records that the session knows the note as it is now, having just written it. */
export function markDelivered(ctx: Context, path: string): void {
  ctx.session.set("delivered", {
    ...ctx.session.get("delivered"),
    [path]: stampInVault(ctx, path),
  });
}

/**
 * Whether a session that is on these projects lacks something: it has not had their notes, its
 * host does not keep them, or someone else has changed a handoff.
 */
export function needsNotes(
  ctx: Context,
  projects: Project[],
): boolean {
  const { session, host } = ctx;
  const had = session.get("delivered");
  if (!host.keepsContext || !session.get("active").length || !Object.keys(had).length) return true;
  return projects.map(({ handoff }) => handoff).some((path) => {
    const stamp = path && stampInVault(ctx, path);
    return stamp && had[path]?.replace("!", "") !== stamp;
  });
}
