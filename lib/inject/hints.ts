import type { Context } from "../journal/context.ts";
import { noteName } from "../notes/names.ts";
import { typedKey } from "../projects/find.ts";
import type { Project } from "../projects/project.ts";
import { notesForPrompt } from "../search/prompt_notes.ts";
import { clip, remarksOn } from "../text/format.ts";
import { escapeFrames } from "../text/frames.ts";

/** What a prompt adds when it is not sure enough to load anything. */
export interface Hint {
  /** For the agent. */
  context: string;
  /** For the user. */
  notice: string;
}

/** A project's name, with its id where the name would not do as `ctx`'s argument. */
export function projectName({ id, name }: Project): string {
  return typedKey(id) === typedKey(name) && name.length <= 50 ? name : `${clip(name, 50)} (${id})`;
}

/** Offers doubtful projects, each once a session. The agent does not hear of `forUserOnly`. */
export function offerProjects(
  { journal, host }: Context,
  offered: Project[],
  forUserOnly: Project[],
): Hint {
  const before = journal.get("offered");
  const fresh = [...offered, ...forUserOnly].filter(({ id }) => !before.includes(id)).slice(0, 3);
  if (!fresh.length) return { context: "", notice: "" };
  journal.set("offered", [...before, ...fresh.map(({ id }) => id)].slice(-200));
  const forAgent = fresh.filter((project) => offered.includes(project))
    .map(({ id, name }) => `${clip(name, 50)} (\`ctxhook ctx ${id}\`)`);
  const forUser = fresh.map(({ id, name }) => `${name} (${host.skillPrefix}ctx ${id})`);
  return {
    context: forAgent.length
      ? escapeFrames(
        `If this is about one of the user's projects, load its notes: ${forAgent.join(", ")}.`,
      )
      : "",
    notice: `Possibly about ${forUser.join(", ")}.`,
  };
}

/** Suggests a handoff once each time that the context window fills up. */
export function handoffReminder(
  { journal, config, host }: Context,
): string {
  const used = journal.get("contextUsed");
  const full = used >= config.settings.limits.reminderPercent;
  const due = full && !journal.get("reminded");
  journal.set("reminded", full);
  return due
    ? `The context window is ${used}% full. ${host.skillPrefix}handoff saves the session's state before it is compacted.`
    : "";
}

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
): Hint {
  const { journal, config, host } = ctx;
  const none = { context: "", notice: "" };
  if (!text || !config.settings.recall.onPrompt) return none;
  const before = host.keepsContext ? journal.get("related") : [];
  const skip = [...before, ...Object.keys(journal.get("delivered"))];
  const lines = [HEADING];
  const shown = notesForPrompt(ctx, { text, projects, skip }).filter((note) => {
    const { label, time, ended, heading, passage } = note;
    const remarks = remarksOn(ctx.now, time, ended, heading && `under "${heading}"`);
    const line = escapeFrames(`- ${label}${remarks}: ${passage}`);
    return host.measure([...lines, line].join("\n")) <= room && lines.push(line);
  });
  if (!shown.length) return none;
  journal.set("related", [...before, ...shown.map(({ path }) => path)].slice(-MAX_REMEMBERED));
  const names = shown.map(({ path }) => clip(noteName(path), 60));
  return { context: lines.join("\n"), notice: `Related notes: ${names.join(", ")}.` };
}
