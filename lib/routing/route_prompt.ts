import type { Project } from "../config/types.ts";
import { lastWorkedProjects } from "../handoff/last_worked.ts";
import type { Context } from "../session/context.ts";
import { MAX_OFFERS, pickWinners } from "./decide.ts";
import { logPrompt } from "./learning/log.ts";
import { asksToResume } from "./resume.ts";
import { openRouter } from "./route.ts";

/** What to do about a prompt. No project is in two of the lists. */
export interface Decision {
  /** These load. */
  projects: Project[];
  /** Up to three doubtful matches, the likeliest first, to name to the agent and the user. */
  offered: Project[];
  /** Up to three matches that the agent may not be told of. Only the user sees them. */
  forUserOnly: Project[];
}

/** Decides what typed text loads and offers, and logs it. `active` has the session's project ids. */
export async function routePrompt(
  ctx: Context,
  typed: string,
  active: string[],
): Promise<Decision> {
  const nothing = { projects: [], offered: [], forUserOnly: [] };
  // A mapped chat is about its project, whatever is said in it.
  if (!typed || !ctx.catalog.size || ctx.policy.isShared || ctx.channelProjects.length) {
    return nothing;
  }
  const { catalog, policy } = ctx;
  const verdicts = await (await openRouter(ctx))(typed, active);
  const routing = pickWinners(
    catalog,
    verdicts,
    (project, reason) => policy.mayLoad(project, reason),
  );
  if (!routing.projects.length && !active.length && asksToResume(typed)) {
    return { ...nothing, projects: lastWorkedProjects(ctx) };
  }
  logPrompt(ctx, typed, active, routing);
  const others = routing.others.filter(({ id }) => !active.includes(id)).slice(0, MAX_OFFERS);
  return {
    projects: routing.projects,
    offered: others.filter((project) => policy.mayOffer(project)),
    forUserOnly: others.filter((project) => !policy.mayOffer(project)),
  };
}
