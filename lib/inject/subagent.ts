import type { Project } from "../config/types.ts";
import type { Context } from "../session/context.ts";
import { escapeFrames } from "../text/frames.ts";
import { firstLines } from "./budget.ts";
import { agentPath } from "./paths.ts";
import { type ProjectNote, projectNotes } from "./project/notes.ts";

const PATHS_CHARS = 1000;

const ROLES = { context: "", handoff: " (the last handoff)", signals: " (Signals)" };

/** What a subagent is told: the projects' names and paths, and none of the notes' text. */
export function subagentContext(ctx: Context, projects: Project[]): string {
  if (!projects.length) return "";
  const mayShow = ({ path, mapped }: ProjectNote): boolean => ctx.policy.mayShowFile(path, mapped);
  const names = projects.map(({ name, folder }) =>
    folder ? `${name} (in ${agentPath(ctx, folder)})` : name
  );
  const rows = projectNotes(ctx, projects).notes.slice(0, 30).filter(mayShow)
    .map(({ path, role }) => `- ${agentPath(ctx, path)}${ROLES[role]}`);
  return escapeFrames([
    `The session that started you is working on the user's project ${names.join(" and ")}.`,
    ...rows.length ? ["Its notes, if your task needs them:"] : [],
    ...firstLines(rows, PATHS_CHARS, (left) => `- and ${left} more`),
  ].join("\n"));
}
