import { join } from "@std/path";
import type { Project } from "../../config/types.ts";
import { isInside } from "../../platform/paths.ts";
import type { Context } from "../context.ts";
import { rememberHandoff } from "../last_handoff.ts";
import { rememberWork } from "../last_worked.ts";
import { clearUnsavedWork, clearWorkOutsideVault } from "../unsaved_work.ts";

/** A handoff covers the session's edits so far, except those in its other projects. */
export function forgetCoveredEdits(
  { session, catalog, places }: Pick<Context, "catalog" | "places" | "session">,
  project?: Project,
): void {
  const others = session.get("touched").flatMap((id) => catalog.project(id)?.path || [])
    .filter((path) => !`${project?.path}/`.startsWith(`${path}/`));
  const edited = session.get("progress").edited.filter((file) =>
    others.some((path) => isInside(join(places.vault!, path), file))
  );
  session.set("progress", { ...session.get("progress"), edited });
}

/** Notes that a handoff was saved, for a project or else for the work folder. */
export function recordHandoff(
  ctx: Pick<Context, "catalog" | "now" | "places" | "policy" | "session">,
  project?: Project,
): void {
  const { session, places, policy } = ctx;
  forgetCoveredEdits(ctx, project);
  session.set("turn", { ...session.get("turn"), handedOffAt: Date.now() });
  if (!project) return clearWorkOutsideVault(ctx);
  // A shared chat was not shown the unsaved work, so its handoff cannot hold it.
  if (policy.isShared) return;
  clearUnsavedWork(places.state, project.id);
  rememberWork(ctx, [project.id]);
  rememberHandoff(ctx, project.id);
}
