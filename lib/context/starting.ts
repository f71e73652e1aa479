import { type Project, projectsWithIds } from "../config/types.ts";
import { attempt } from "../platform/files.ts";
import type { Slot } from "../state/session.ts";
import { activeProjects, CLEARED } from "../session/active.ts";
import { pinFile, readPin } from "../session/pin.ts";
import type { Scene } from "../session/scene.ts";

/** `dirs` and `branches` have had their turn in this session. */
const PLACED: Slot<boolean> = { key: "placed", empty: false };

/** Only an attended session that can be remembered uses the pin up; a shell only looks at it. */
function takePin(scene: Scene, source: string): Project[] {
  const pin = scene.attended ? readPin(scene.places, scene.now) : undefined;
  if (!pin) return [];
  // Of two sessions that start at once, the one that removes the file has it.
  const taken = scene.session.id
    ? attempt(() => Deno.removeSync(pinFile(scene.places)) ?? true)
    : source !== "prompt";
  return taken ? projectsWithIds(scene.config, pin.projects.map(({ id }) => id)) : [];
}

/**
 * The projects that a session is on before any prompt is routed. `source` is why it starts, or
 * "prompt" when a prompt asks.
 */
export async function startingProjects(scene: Scene, source: string): Promise<Project[]> {
  const { session, config, shared, channelProjects } = scene;
  if (shared) return projectsWithIds(config, shared);
  let projects = activeProjects(scene);
  if (!projects.length && (source === "clear" || source === "fork")) {
    projects = projectsWithIds(
      config,
      (await import("./inherit.ts")).inheritProjects(scene, source),
    );
  }
  if (projects.length) return projects;
  if (!session.get(CLEARED)) {
    if (channelProjects.length) return projectsWithIds(config, channelProjects);
    const placed = source === "prompt" && session.get(PLACED) ? [] : config.placed();
    if (placed.length) {
      session.set(PLACED, true);
      projects = (await import("./placed.ts")).projectsOfPlace(placed, scene.places);
    }
  }
  return projects.length ? projects : takePin(scene, source);
}
