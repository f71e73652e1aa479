// What an agent may do without its host asking the user. Saying no here only means that it asks.
import { relative } from "@std/path";
import type { Project } from "../config/types.ts";
import { projectNotes } from "../inject/project/notes.ts";
import { attempt, realPath } from "../platform/files.ts";
import { withSlashes } from "../platform/paths.ts";
import { activeProjects } from "../session/active.ts";
import { chosenProjects, readChoice } from "../session/choose.ts";
import type { Context } from "../session/context.ts";
import { isQuotable, locateNote, MAX_NOTE_BYTES, readNote } from "../vault/read_note.ts";
import type { Invocation } from "./invocation.ts";
import { wordsAfter } from "./typed_skill.ts";

/** The flags that reach no other vault or session, and change no config. */
const SAFE_FLAGS = new Map(Object.entries({
  recall: ["profile", "limit", "explain"],
  status: [],
  log: ["since"],
  ctx: ["print", "clear"],
  handoff: ["show", "all", "repo", "draft", "done", "review", "defer", "next", "resolve", "clear"],
}));

/** Outside the vault, only a note that was listed for this session. Never one that hides anything. */
export function mayOpen(ctx: Context, file: string): boolean {
  const { places: { vault }, session, policy } = ctx;
  const real = realPath(file);
  if (!vault || !real || !isQuotable(real)) return false;
  const note = locateNote(vault, withSlashes(relative(vault, real)));
  if (typeof note === "string" || note.size > MAX_NOTE_BYTES) return false;
  const delivered = Object.entries(session.get("delivered"))
    .filter(([, stamp]) => !stamp.startsWith("!")).map(([path]) => path);
  // A note may have been listed by the name of a link to it.
  const listed = [...delivered, ...session.get("related")]
    .find((path) => realPath(`${vault}/${path}`) === real);
  const text = listed || policy.seesVault ? readNote(note) : undefined;
  if (text === undefined) return false;
  const path = listed ?? note.path;
  const mapped = projectNotes(ctx, activeProjects(ctx)).notes
    .some((each) => each.path === path && each.mapped);
  // The agent's own tool would show the secrets and comments that ctxhook leaves out.
  return policy.mayShowNote(path, text, mapped) && policy.clean(text, path) === text;
}

/** Every project that the words can be taken to name, together or one by one. */
function projectsIn(ctx: Context, words: string[]): Project[] {
  return [words, [words.join(" ")], ...words.map((word) => [word])]
    .flatMap((choice) => choice[0] && attempt(() => chosenProjects(ctx, choice)) || []);
}

/** Reading is for the session's own projects. Saving also needs the user's own /handoff. */
function mayHandOff(ctx: Context, { operands, flags }: Invocation): boolean {
  const { session, policy } = ctx;
  const typed = wordsAfter(session, "handoff");
  if (!flags.show && typed === undefined) return false;
  const own = [...activeProjects(ctx), ...projectsIn(ctx, readChoice(typed ?? "").words)]
    .map(({ id }) => id).concat(session.get("loaded"));
  return projectsIn(ctx, [operands.join(" ").trim()]).every((project) =>
    own.includes(project.id) || policy.mayShowProject(project) && (policy.seesVault || !flags.show)
  );
}

/** Whether this call of ctxhook may run unasked. */
export function mayRun(ctx: Context, call: Invocation): boolean {
  const { command, operands, flags, mistake } = call;
  const safe = SAFE_FLAGS.get(command);
  if (!safe || mistake) return false;
  if (!Object.keys(flags).every((flag) => [...safe, "json", "help"].includes(flag))) return false;
  if (command === "handoff") return mayHandOff(ctx, call);
  const named = command === "recall" ? [] : projectsIn(ctx, operands);
  return ctx.policy.seesVault && named.every((project) => ctx.policy.mayShowProject(project));
}
