import type { Project } from "../../config/fields.ts";
import type { Context } from "../../journal/context.ts";
import { type History, lastWorkedTimes } from "../../journal/old_history.ts";
import { within } from "../../platform/deadline.ts";
import { reason } from "../../platform/failure.ts";
import { lastActivity } from "../../search/activity.ts";
import { briefMemoryBlock } from "../../search/brief_memories.ts";
import { buildIndex, rootsOf, type View, withView } from "../../search/view.ts";
import { firstLines } from "../../text/budget.ts";
import { escapeFrames } from "../../text/frames.ts";
import { shortHash } from "../../text/hash.ts";
import { projectName } from "../hints.ts";
import type { Part } from "./brief.ts";

const LIST_CHARS = 700;

/** Ranking projects by their notes' dates takes a pass over the index for each one. */
const MAX_DATED = 200;

const CAN_RECALL = "`ctxhook recall QUERY` to search the user's notes";

export interface VaultMemory {
  /** The paragraph that lists the projects and names the commands. */
  list?: Part;
  /** The notes that matter now, or "". */
  memories: string;
  /** They include a summary of the previous session. */
  hasPreviousSession?: boolean;
}

export interface MemoryRequest {
  projects: Project[];
  history: History;
  /** For the memories, in the host's units. 0 asks for none. */
  room: number;
  /** For the list and the memories together. The list comes first. */
  chars: number;
}

function recentFirst(ctx: Context, view: View): Project[] {
  const projects = ctx.catalog.projects().filter((project) => ctx.policy.mayOffer(project));
  const worked = lastWorkedTimes(ctx, projects);
  const edited = (project: Project): number =>
    projects.length > MAX_DATED ? 0 : lastActivity(view, rootsOf(project));
  return projects
    .map((project) => ({ project, at: Math.max(worked.get(project.id) ?? 0, edited(project)) }))
    .sort((a, b) => b.at - a.at).map(({ project }) => project);
}

function listPart(projects: Project[]): Part {
  const more = (left: number): string => `and ${left} more (\`ctxhook ctx\` lists all)`;
  return {
    key: "projects",
    stamp: shortHash(projects.map(({ id }) => id).sort().join()),
    render(chars) {
      if (!projects.length) return `You can run ${CAN_RECALL}.`;
      const room = Math.min(LIST_CHARS, chars - 250);
      const names = firstLines(projects.map(projectName), room, more, (name) => name.length + 1);
      return escapeFrames(
        `The user's projects, recently active first: ${names.join("; ")}. ` +
          `You can run \`ctxhook ctx NAME\` to load one when a request is about it, and ${CAN_RECALL}.`,
      );
    },
  };
}

async function fromView(ctx: Context, view: View, request: MemoryRequest): Promise<VaultMemory> {
  const { todos, sessionContext } = ctx.config.settings;
  const notes = request.projects.flatMap((each) => [...each.context, each.handoff ?? ""]);
  const skip = [todos.file, sessionContext.handoffFile, ...notes];
  const projects = recentFirst(ctx, view);
  const part = listPart(projects);
  const chars = request.chars - (await part.render(Infinity)).length - 2;
  const room = Math.min(request.room, chars);
  const { text, hasPreviousSession } = await briefMemoryBlock(ctx, view, {
    ...request,
    room,
    skip,
  });
  const list = projects.length || text ? part : undefined;
  return { list, memories: escapeFrames(text), hasPreviousSession };
}

/**
 * The brief's view of the vault. It also brings the index up to date, because `prompt` uses the
 * index as it stands.
 */
export async function vaultMemory(ctx: Context, request: MemoryRequest): Promise<VaultMemory> {
  const { places: { vault }, config, policy } = ctx;
  const { projects } = request;
  const none = { memories: "" };
  // A config that cannot be read may have exclusions that are not known.
  if (!vault || config.broken) return none;
  try {
    if (policy.seesVault && config.settings.brief.includes("memories")) {
      const work = withView(ctx, { vault, projects }, (view) => fromView(ctx, view, request));
      return await within(ctx.deadline(), work) ?? none;
    }
    const searched = config.settings.recall.onPrompt && (policy.seesVault || projects.length);
    if (searched) await within(ctx.deadline(), buildIndex(ctx, vault));
  } catch (error) {
    const message = `Cannot recall memories: ${reason(error)}.`;
    ctx.report({ code: "recall-failed", message, fix: "Run `ctxhook recall` to see more." });
  }
  return none;
}
