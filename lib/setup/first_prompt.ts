import { join } from "@std/path";
import { stat } from "../platform/files.ts";
import { routePrompt } from "../routing/route_prompt.ts";
import type { Context } from "../session/context.ts";

/** Each try costs a routing, and the first few projects nearly always have a name that loads. */
const MAX_PROJECTS_TRIED = 20;

/** A prompt that loads just one project, as recently edited a one as possible. */
export async function findFirstPrompt(ctx: Context): Promise<string | undefined> {
  const { places, catalog, config, policy } = ctx;
  const edited = (note: string | null): number =>
    note && stat(join(places.vault!, note))?.mtime?.getTime() || 0;
  const candidates = catalog.projects().filter((project) => policy.mayLoad(project, "named"))
    .map((project) => ({ project, at: edited(project.note) }))
    .sort((a, b) => b.at - a.at).slice(0, MAX_PROJECTS_TRIED);
  // These prompts are not the user's, so they must stay out of the log that is learned from.
  const unlogged = {
    ...ctx,
    config: { ...config, settings: { ...config.settings, learn: false } },
  };
  for (const { project } of candidates) {
    for (const name of [project.label, ...project.keywords.slice(0, 2)]) {
      const prompt = `let's work on ${name}`;
      const { projects } = await routePrompt(unlogged, prompt, []);
      if (projects.length === 1 && projects[0]!.id === project.id) return prompt;
    }
  }
}
