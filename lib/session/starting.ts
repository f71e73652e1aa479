import type { Project } from "../config/types.ts";
import { attempt } from "../platform/files.ts";
import { activeProjects, touch } from "./active.ts";
import { pinFile, readPin } from "./pin.ts";
import type { Context } from "./context.ts";
import { recentSessions } from "./find.ts";
import { linkedProjects } from "../projects/links.ts";
import { projectsWithIds } from "../projects/catalog.ts";

/** The project ids of the session that this client process ran before. No payload names it. */
function inheritProjects({ session, places }: Context, source: string): string[] {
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
  return taken ? projectsWithIds(ctx.catalog, pin.projects.map(({ id }) => id)) : [];
}

/**
 * The projects that a session is on before any prompt is routed. `source` is why it starts, or
 * "prompt" when a prompt asks.
 */
export function startingProjects(ctx: Context, source: string): Project[] {
  const { session, catalog, shared, channelProjects } = ctx;
  if (shared) return projectsWithIds(catalog, shared);
  let projects = activeProjects(ctx);
  if (!projects.length && (source === "clear" || source === "fork")) {
    projects = projectsWithIds(catalog, inheritProjects(ctx, source));
  }
  if (projects.length) return projects;
  if (!session.get("cleared")) {
    if (channelProjects.length) return projectsWithIds(catalog, channelProjects);
    const linked = source === "prompt" && session.get("linksTried") ? [] : catalog.linked();
    if (linked.length) {
      session.set("linksTried", true);
      projects = linkedProjects(linked, ctx.places);
    }
  }
  return projects.length ? projects : takePin(ctx, source);
}
