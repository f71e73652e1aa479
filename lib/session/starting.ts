import { type Project } from "../config/types.ts";
import { attempt } from "../platform/files.ts";
import { activeProjects } from "./active.ts";
import { pinFile, readPin } from "./pin.ts";
import type { Context } from "./context.ts";
import { inheritProjects } from "./inherit.ts";
import { linkedProjects } from "../projects/links.ts";
import { projectsWithIds } from "../projects/catalog.ts";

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
export async function startingProjects(ctx: Context, source: string): Promise<Project[]> {
  const { session, catalog, shared, channelProjects } = ctx;
  if (shared) return projectsWithIds(catalog, shared);
  let projects = activeProjects(ctx);
  if (!projects.length && (source === "clear" || source === "fork")) {
    projects = projectsWithIds(
      catalog,
      inheritProjects(ctx, source),
    );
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
