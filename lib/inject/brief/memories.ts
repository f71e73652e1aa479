import type { Context } from "../../journal/context.ts";
import { type History, historyOf } from "../../journal/work.ts";
import { reason } from "../../platform/failure.ts";
import type { Project } from "../../projects/project.ts";
import { withView } from "../../reader/view.ts";
import { recentFirst } from "../../search/activity.ts";
import { briefMemories } from "../../search/brief_memories.ts";
import { firstLines } from "../../text/budget.ts";
import { escapeFrames } from "../../text/frames.ts";
import { shortHash } from "../../text/hash.ts";
import { projectName } from "../hints.ts";
import type { Occasion, Part } from "./part.ts";
import { dueParts, stepParts } from "./standing.ts";

const LIST_CHARS = 700;
const LATEST = 3;

const CAN_RECALL = "`ctxhook recall QUERY` to search the user's notes";

/** As many of the projects as the list can name. Asking whether one is private reads its notes. */
function firstProjects(
  { reader }: Context,
  all: Project[],
): { listed: Project[]; unasked: number } {
  const listed: Project[] = [];
  let [asked, chars] = [0, 0];
  while (asked < all.length && chars <= LIST_CHARS) {
    const project = all[asked++]!;
    if (!reader.mayLoad(project, "guessed")) continue;
    listed.push(project);
    chars += projectName(project).length + 2;
  }
  return { listed, unasked: all.length - asked };
}

function listPart(projects: Project[], unasked: number): Part {
  const more = (left: number): string => `and ${left + unasked} more (\`ctxhook ctx\` lists all)`;
  return {
    key: "projects",
    stamp: shortHash(projects.map(({ id }) => id).sort().join()),
    render(chars) {
      if (!projects.length) return `You can run ${CAN_RECALL}.`;
      const room = Math.min(LIST_CHARS, chars - 200);
      const names = firstLines(projects.map(projectName), room, more, (name) => name.length + 2);
      return escapeFrames(
        `The user's projects, recently active first: ${names.join("; ")}. ` +
          `You can run \`ctxhook ctx NAME\` to load one when a request is about it, and ${CAN_RECALL}.`,
      );
    },
  };
}

/** What is due, where the latest projects stand, the list of all, and the notes that bear on them. */
export async function memoryParts(
  ctx: Context,
  { projects, isNew, work }: Occasion,
): Promise<Part[]> {
  const { config, reader, index } = ctx;
  if (!index || !reader.seesVault) return [];
  const { todos, sessionContext } = config.settings;
  const notes = projects.flatMap((each) => [...each.context, each.handoff ?? ""]);
  const skip = [todos.file, sessionContext.handoffFile, ...notes];
  const history = async (): Promise<History> => historyOf(ctx, await work);
  try {
    return await withView(ctx, async (view) => {
      const all = ctx.catalog.projects().filter(({ auto }) => auto);
      const { listed, unasked } = firstProjects(ctx, recentFirst(ctx, view, all));
      if (!isNew) return listed.length ? [listPart(listed, unasked)] : [];
      const latest = listed.slice(0, LATEST).filter(({ id }) =>
        !projects.some((own) => own.id === id)
      );
      const memories = await briefMemories(ctx, view, { projects, latest, skip, history });
      const list = [
        ...dueParts(view, [todos.file]),
        ...await stepParts(ctx, view, latest),
        ...listed.length || memories ? [listPart(listed, unasked)] : [],
      ];
      if (!memories) return list;
      const render = (chars: number): string => escapeFrames(memories.render(chars));
      return [...list, {
        key: "memories",
        stamp: "",
        render,
        isEarlierWork: memories.hasPreviousSession,
      }];
    });
  } catch (error) {
    const message = `Cannot recall memories: ${reason(error)}.`;
    ctx.report({ code: "recall-failed", message, fix: "Run `ctxhook recall` to see more." });
    return [];
  }
}
