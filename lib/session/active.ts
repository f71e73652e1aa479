import type { Project } from "../config/types.ts";
import type { Slot } from "../state/session.ts";
import type { Scene } from "./scene.ts";

/** The labels are kept here so that the statusline need not open the config. */
export const ACTIVE: Slot<{ id: string; label: string }[]> = { key: "active", empty: [] };

/** Ids of the projects loaded since the session's last handoff. */
export const LOADED: Slot<string[]> = { key: "loaded", empty: [] };

/** The user unset the project, so neither `dirs` nor `branches` may bring it back. */
export const CLEARED: Slot<boolean> = { key: "cleared", empty: false };

/** The active projects that the config still has, and that this chat may see. */
export function activeProjects({ session, config, shared }: Scene): Project[] {
  return session.get(ACTIVE)
    .filter(({ id }) => shared?.includes(id) ?? true)
    .flatMap(({ id }) => config.project(id) ?? []);
}

export function activate({ session }: Scene, projects: Project[]): void {
  session.set(ACTIVE, projects.map(({ id, label }) => ({ id, label })));
  session.set(LOADED, [...new Set([...session.get(LOADED), ...projects.map(({ id }) => id)])]);
}

export function deactivate({ session }: Scene): void {
  session.set(ACTIVE, []);
  session.set(LOADED, []);
  session.set(CLEARED, true);
}
