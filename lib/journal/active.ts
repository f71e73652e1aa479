import { join } from "@std/path";
import type { Project } from "../config/fields.ts";
import { attempt, readPrivate } from "../platform/files.ts";
import type { Places } from "../platform/places.ts";
import { projectsWithIds } from "../projects/catalog.ts";
import { linkedProjects } from "../projects/links.ts";
import { parseObject } from "../text/json.ts";
import type { Context } from "./context.ts";
import { recentSessions, type Session } from "./journal.ts";

/** The active projects that the config still has, and that the session may still see. */
export function activeProjects(
  { session, catalog, policy }: Context,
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
  { session, policy }: Context,
  projects: Project[],
): void {
  const ids = projects.map(({ id }) => id);
  touch(session, ids);
  session.set("chosen", ids.filter((id) => policy.isChosen(id)));
  session.set("active", projects.map(({ id, label }) => ({ id, label })));
  session.set("loaded", [...new Set([...session.get("loaded"), ...ids])]);
}

export function deactivate({ session }: Context): void {
  session.set("active", []);
  session.set("chosen", []);
  session.set("loaded", []);
  session.set("cleared", true);
}

/** A choice made in a plain shell, waiting for a session. */
export interface Pin {
  projects: { id: string; label: string }[];
  work: string;
  until: number;
}

export function pinFile({ state }: Places): string {
  return join(state, "pin.json");
}

/** The pin, if it still holds and is meant for a session in this folder. */
export function readPin(places: Places, now: number): Pin | undefined {
  const text = readPrivate(pinFile(places));
  const pin = text ? parseObject(text) as Pin | undefined : undefined;
  return pin && pin.until > now && (!places.outside || pin.work === places.work) ? pin : undefined;
}

/** The project ids of the session that this client process ran before. No payload names it. */
function inheritProjects({ session, places, policy }: Context, source: string): string[] {
  const own = session.get("origin");
  if (!own) return [];
  for (const other of recentSessions(places.state)) {
    const origin = other.get("origin");
    if (!origin || origin.id === own.id || origin.host !== own.host) continue;
    if ((origin.pid ?? origin.parent) !== (own.pid ?? own.parent)) continue;
    // A fork keeps the conversation, and the notes in it.
    if (source === "fork") {
      session.set("delivered", other.get("delivered"));
      touch(session, other.get("touched"));
    }
    policy.choose(other.get("chosen"));
    return other.get("active").map(({ id }) => id);
  }
  return [];
}

/** Only an attended session that can be remembered uses the pin up; a shell only looks at it. */
function takePin(ctx: Context, source: string): Project[] {
  const pin = ctx.attended ? readPin(ctx.places, ctx.now) : undefined;
  if (!pin) return [];
  // Of two sessions that start at once, the one that removes the file has it.
  const taken = ctx.session.id
    ? attempt(() => Deno.removeSync(pinFile(ctx.places)) ?? true)
    : source !== "prompt";
  if (!taken) return [];
  const ids = pin.projects.map(({ id }) => id);
  ctx.policy.choose(ids);
  return projectsWithIds(ctx.catalog, ids);
}

/** The projects that are linked to the work folder. A prompt looks only once in a session. */
function claimants({ session, catalog, places, policy }: Context, source: string): Project[] {
  const linked = source === "prompt" && session.get("linksTried") ? [] : catalog.linked();
  if (!linked.length) return [];
  session.set("linksTried", true);
  return linkedProjects(linked.filter((project) => policy.mayLoad(project, "linked")), places);
}

/**
 * The projects that a session is on before any prompt is routed. If several claim its folder, they
 * are `offered` and none loads. `source` is why the session starts, or "prompt" for a prompt.
 */
export function startingPoint(
  ctx: Context,
  source: string,
): { projects: Project[]; offered: Project[] } {
  const { session, catalog, policy, channelProjects } = ctx;
  const on = (projects: Project[]) => ({ projects, offered: [] });
  const withIds = (ids: string[]): Project[] =>
    projectsWithIds(catalog, ids).filter((project) => policy.mayShowProject(project));
  if (policy.isShared) return on(withIds(channelProjects));

  const active = activeProjects(ctx);
  if (active.length) return on(active);
  const inherits = source === "clear" || source === "fork";
  const inherited = inherits ? withIds(inheritProjects(ctx, source)) : [];
  if (inherited.length) return on(inherited);
  if (session.get("cleared")) return on(takePin(ctx, source));
  if (channelProjects.length) return on(withIds(channelProjects));
  const linked = claimants(ctx, source);
  if (linked.length === 1) return on(linked);
  const pinned = takePin(ctx, source);
  return { projects: pinned, offered: pinned.length ? [] : linked };
}
