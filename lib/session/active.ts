import type { Project } from "../config/types.ts";
import type { Context } from "./context.ts";

/** The active projects that the config still has, and that this chat may see. */
export function activeProjects({ session, catalog, shared }: Context): Project[] {
  return session.get("active")
    .filter(({ id }) => shared?.includes(id) ?? true)
    .flatMap(({ id }) => catalog.project(id) ?? []);
}

export function activate({ session }: Context, projects: Project[]): void {
  session.set("active", projects.map(({ id, label }) => ({ id, label })));
  session.set("loaded", [...new Set([...session.get("loaded"), ...projects.map(({ id }) => id)])]);
}

export function deactivate({ session }: Context): void {
  session.set("active", []);
  session.set("loaded", []);
  session.set("cleared", true);
}
