// The prompt hook sees what the user typed, and nobody else can put words there. So it records a
// typed /ctx or /handoff, and the commands that follow can tell the user's wish from an agent's.

import type { Host } from "../hosts/host.ts";
import { deliver } from "../inject/project/deliver.ts";
import { deactivate } from "../journal/active.ts";
import type { Context } from "../journal/context.ts";
import type { Journal } from "../journal/journal.ts";
import { rememberWork } from "../journal/last_worked.ts";
import { Failure } from "../platform/failure.ts";
import { attempt } from "../platform/files.ts";
import { projectsNamed } from "../projects/find.ts";
import type { Project } from "../projects/project.ts";
import { namedProjects } from "../reader/names.ts";
import { learnFromChoice } from "../routing/route.ts";
import { prose, typedText } from "../routing/typed_text.ts";

const MAX_CHARS = 2000;
const MAX_NAME_WORDS = 6;

/** The skill's name and arguments, as in "ctx blog"; "" if the prompt calls no skill of ours. */
function skillCall(prompt: string, prefix: string): string {
  // Gemini CLI may put other hooks' output first, and puts the command's text after a blank line.
  const text = prompt.replace(/^<hook_context>[^]*?<\/hook_context>/, "").trimStart();
  const call = text.startsWith(prefix) ? text.slice(prefix.length, MAX_CHARS) : "";
  return /^(?:ctx|handoff)(?:\s|$)/.test(call) ? call.split("\n\n")[0]! : "";
}

/** Likewise, in the middle of a sentence. That goes on, so only a project's name counts. */
function skillInSentence({ catalog }: Context, prompt: string, prefix: string): string {
  if (!prompt.includes(`${prefix}ctx`) && !prompt.includes(`${prefix}handoff`)) return "";
  // Pasted code has variables of these names.
  const said = prose(typedText(prompt, MAX_CHARS) ?? "").split(/\s+/)
    .map((word) => word.replace(/[.,;:!?]+$/, ""));
  const at = said.findIndex((word) => word === `${prefix}ctx` || word === `${prefix}handoff`);
  if (at < 0) return "";
  const after = said.slice(at + 1, at + 1 + MAX_NAME_WORDS);
  const name = after.map((_, last) => after.slice(0, last + 1).join(" "))
    .findLast((words) =>
      words === "--clear" || projectsNamed(catalog.all(), words, false).length === 1
    );
  return `${said[at]!.slice(prefix.length)} ${name ?? ""}`.trim();
}

/** What the user typed after this skill's name, if the latest prompt called the skill. */
export function wordsAfter(journal: Journal, skill: "ctx" | "handoff"): string | undefined {
  const call = journal.get("typedSkill");
  return call.startsWith(skill) ? call.slice(skill.length).trim() : undefined;
}

/** The arguments of `ctx --typed`. A host that quotes them safely passes them as operands. */
export function typedArguments(journal: Journal, operands: string[]): string {
  const words = operands.length || !journal.name ? operands.join(" ") : wordsAfter(journal, "ctx");
  if (words !== undefined) return words;
  throw new Failure({
    code: "prompt-not-seen",
    message: "Cannot tell what the user typed: ctxhook's prompt hook did not record it.",
    fix: "Run `ctxhook ctx` with the user's project, if any. `ctxhook doctor` checks the hooks.",
  });
}

/** The projects that the user named after a skill's name, private ones included. */
export function typedProjects({ catalog }: Context, typed = ""): Project[] {
  const { words } = readChoice(typed);
  const only = (name: string): Project[] => {
    const found = projectsNamed(catalog.all(), name);
    return found.length === 1 ? found : [];
  };
  const whole = only(words.join(" "));
  return whole.length ? whole : words.flatMap(only);
}

/** Opens what the user named after /ctx. Nothing else opens a private project in a session. */
export function openTyped(ctx: Context, typed: string | undefined): void {
  if (typed) ctx.reader.choose(typedProjects(ctx, typed).map(({ id }) => id));
}

/**
 * Stores the choice. The command has already put the notes, or its error, into the prompt. It could
 * not know that the user asked, so a private project's notes are returned from here.
 */
async function storeChoice(ctx: Context, typed: string): Promise<string | undefined> {
  const { words, clear } = readChoice(typed);
  openTyped(ctx, typed);
  const projects = attempt(() => namedProjects(ctx, words));
  if (!projects || clear === projects.length > 0) return;
  const ids = projects.map(({ id }) => id);
  if (clear) deactivate(ctx);
  const { context } = await deliver(ctx, projects, { room: ctx.room });
  rememberWork(ctx, ids);
  await learnFromChoice(ctx, ids);
  return projects.some((project) => ctx.reader.isPrivate(project)) ? context : undefined;
}

/** Records which skill the prompt calls. Where the shell has no session, it also acts on /ctx. */
export async function noteTypedSkill(
  ctx: Context,
  host: Host,
  prompt = "",
): Promise<string | undefined> {
  // A subagent's task is written by an agent.
  if (ctx.isSubagent) return;
  const call = skillCall(prompt, host.skillPrefix) ||
    (host.skillsInSentence ? skillInSentence(ctx, prompt, host.skillPrefix) : "");
  ctx.journal.set("typedSkill", call);
  const typed = wordsAfter(ctx.journal, "ctx");
  return typed && host.anonymousShell ? await storeChoice(ctx, typed) : undefined;
}

export const EDITS = ["add", "ignore", "link", "attach"] as const;

/** What `ctx` is asked to do. With none of these, it lists the projects. */
export interface CtxRequest {
  /** The names of the projects to load. */
  words: string[];
  clear: boolean;
  /** A change to the config, and the paths or projects that it is about. */
  edit?: { action: typeof EDITS[number]; subjects: string[]; project?: string };
}

/** Reads what follows `/ctx`. Quotes keep a name together, and a phone makes -- a dash. */
export function readChoice(text: string): CtxRequest {
  const all = [...text.slice(0, 2000).matchAll(/"([^"]+)"|[^\s,]+/g)]
    .map(([word, quoted]) => quoted ?? word);
  const flag = (name: string): boolean => all.includes(`--${name}`) || all.includes(`—${name}`);
  const words = all.filter((word) => !/^(?:--|—)(?:clear|add|ignore|link|attach)$/.test(word));
  const action = EDITS.find(flag);
  if (action === "attach") {
    return {
      words: [],
      clear: flag("clear"),
      edit: { action, project: words[0], subjects: [words.slice(1).join(" ")] },
    };
  }
  if (!action) return { words, clear: flag("clear") };
  // Each repeat of the flag begins another subject.
  const subjects = all.filter((word) => words.includes(word) || word.endsWith(action))
    .map((word) => words.includes(word) ? word : "\0").join(" ").split("\0")
    .map((subject) => subject.trim()).filter(Boolean);
  return { words: [], clear: flag("clear"), edit: { action, subjects } };
}
