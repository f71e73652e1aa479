import type { Project } from "../config/types.ts";
import type { Context } from "./context.ts";
import type { Session } from "./store.ts";

/** The active projects that the config still has, and that the session may still see. */
export function activeProjects(
  { session, catalog, policy }: Pick<Context, "catalog" | "policy" | "session">,
): Project[] {
  return session.get("active")
    .flatMap(({ id }) => catalog.project(id) ?? [])
    .filter((project) => policy.mayShowProject(project));
}

/** Notes that the session has had to do with these projects. */
export function touch(session: Session, ids: string[]): void {
  session.set("touched", [...new Set([...session.get("touched"), ...ids])]);
}

export function activate(
  { session, policy }: Pick<Context, "policy" | "session">,
  projects: Project[],
): void {
  const ids = projects.map(({ id }) => id);
  touch(session, ids);
  session.set("chosen", ids.filter((id) => policy.isChosen(id)));
  session.set("active", projects.map(({ id, label }) => ({ id, label })));
  session.set("loaded", [...new Set([...session.get("loaded"), ...ids])]);
}

export function deactivate({ session }: Pick<Context, "session">): void {
  session.set("active", []);
  session.set("chosen", []);
  session.set("loaded", []);
  session.set("cleared", true);
}
