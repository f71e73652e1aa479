import type { Project } from "../config/types.ts";
import { notesForPrompt } from "../memory/prompt_notes.ts";
import type { Context } from "../session/context.ts";
import { escapeFrames } from "../text/frames.ts";
import { agentPath } from "./paths.ts";

const HEADING = "Possibly related notes:";
const MAX_REMEMBERED = 300;

/**
 * The notes that very likely bear on the prompt, each once a session, within `room`. Those that
 * the agent has had with a project are left out.
 */
export function relatedNotes(
  ctx: Context,
  text: string,
  projects: Project[],
  room: number,
): string {
  const { session, config, host } = ctx;
  if (!text || !config.settings.recall.onPrompt) return "";
  const before = host.keepsContext ? session.get("related") : [];
  const skip = [...before, ...Object.keys(session.get("delivered"))];
  const lines = [HEADING];
  const shown = notesForPrompt(ctx, { text, projects, skip }).filter(({ path, passage }) => {
    const line = escapeFrames(`- ${agentPath(ctx, path)}: ${passage}`);
    return host.measure([...lines, line].join("\n")) <= room && lines.push(line);
  });
  if (!shown.length) return "";
  session.set("related", [...before, ...shown.map(({ path }) => path)].slice(-MAX_REMEMBERED));
  return lines.join("\n");
}
