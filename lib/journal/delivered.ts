import { stampOf, stat } from "../platform/files.ts";
import type { Project } from "../projects/project.ts";
import type { Context } from "./context.ts";
import type { Journal } from "./journal.ts";

export function forgetDelivered(journal: Journal): void {
  journal.set("delivered", {});
}

/** The host has dropped all that was injected, the brief included. */
export function forgetInjected(journal: Journal): void {
  forgetDelivered(journal);
  journal.set("related", []);
  journal.set("briefed", false);
  journal.set("shown", {});
}

function stampInVault({ places }: Context, path: string): string {
  return stampOf(stat(`${places.vault}/${path}`));
}

/** Records that the session knows the note as it is now, having just written it. */
export function markDelivered(ctx: Context, path: string): void {
  ctx.journal.set("delivered", {
    ...ctx.journal.get("delivered"),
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
  const { journal, host } = ctx;
  const had = journal.get("delivered");
  if (!host.keepsContext || !journal.get("active").length || !Object.keys(had).length) return true;
  return projects.map(({ handoff }) => handoff).some((path) => {
    const stamp = path && stampInVault(ctx, path);
    return stamp && had[path]?.replace("!", "") !== stamp;
  });
}
