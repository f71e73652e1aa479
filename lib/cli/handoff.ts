import { dirname, join } from "@std/path";
import { type Invocation, option, printJson } from "../call/invocation.ts";
import { openShell } from "../call/open.ts";
import type { BranchedEditor } from "../handoff/branched_editor.ts";
import {
  cannotSave,
  decodeStdin,
  gatherIncoming,
  type Incoming,
  keepCopy,
  vaguePhrases,
} from "../handoff/incoming.ts";
import { prepareToOpen, saveHandoff } from "../handoff/save.ts";
import { formatListing, listHandoff } from "../handoff/show_items.ts";
import { chooseTarget, type HandoffTarget } from "../handoff/target.ts";
import { takeDraft } from "../hosts/drafts.ts";
import { activate, activeIds, deactivate, pinFile, touch } from "../journal/active.ts";
import type { Context } from "../journal/context.ts";
import { markDelivered, needsNotes } from "../journal/delivered.ts";
import { rememberWork } from "../journal/last_worked.ts";
import { cover, unsavedWork } from "../journal/work.ts";
import { describeProblem, Failure, type Problem, problemOf, reason } from "../platform/failure.ts";
import { remove, stat } from "../platform/files.ts";
import { terminalPainter } from "../platform/io.ts";
import { isInside } from "../platform/paths.ts";
import { stateRoot } from "../platform/places.ts";
import { workBranch } from "../platform/refs.ts";
import { readInput } from "../platform/stdin.ts";
import { areInPlace, knownExactly } from "../projects/catalog.ts";
import { linkedProjects } from "../projects/links.ts";
import { isWorkFolderId, type Project } from "../projects/project.ts";
import { clip, count, oneLine } from "../text/format.ts";
import { redact } from "../text/secrets.ts";

interface Saved {
  /** Missing if the caller may not know where the handoff is. */
  path?: string;
  project?: string;
  merged: number;
  open: number;
  closed: number;
  closedItems: { id: string; text: string }[];
}

/** An agent's shell may leave stdin open for good, so the wait is short when flags say enough. */
async function readMarkdownInput(call: Invocation): Promise<string> {
  const { io, flags: { done, review, defer, next, resolve, clear, merge }, mistake } = call;
  const draft = option(call, "draft");
  if (draft) return takeDraft(stateRoot(io.env), draft);
  let patience = done ?? review ?? defer ?? next ?? resolve ?? clear ?? merge ?? mistake
    ? 2000
    : 30_000;
  let heard = io.elapsed();
  const bytes = await readInput(io, () => patience, () => {
    [patience, heard] = [10_000, io.elapsed()];
    return false;
  });
  if (io.elapsed() - heard > patience - 50) {
    const stopped = `Stopped reading stdin after ${patience / 1000} silent seconds.`;
    io.err(`ctxhook: ${stopped} Anything that comes later is not saved.\n`);
  }
  return decodeStdin(bytes);
}

function wholeText({ markdown, flagged }: Incoming): string {
  return [markdown, flagged].filter(Boolean).join("\n\n");
}

async function findTarget({ operands, flags }: Invocation, ctx: Context): Promise<HandoffTarget> {
  const target = await chooseTarget(ctx, operands.join(" ").trim(), flags.repo !== undefined);
  // A person in their own terminal has asked for it, as with `ctx`.
  if (ctx.reader.isUser) ctx.reader.choose([target.project.id]);
  return target;
}

/** How the output may name the handoff and its project. */
function whereIs(
  { reader }: Context,
  { project, path, file }: HandoffTarget,
): Pick<Saved, "path" | "project"> {
  if (isWorkFolderId(project.id)) return { path: file };
  return reader.knows(project) ? { path: reader.isShared ? path : file, project: project.id } : {};
}

/** What to tell the user after a save from a repository that could be linked to the project. */
function linkHint({ places, reader }: Context, project: Project): Problem[] {
  const isUnlinked = places.outside && places.repository && !reader.isShared &&
    !isWorkFolderId(project.id) &&
    reader.mayLoad(project, "linked") && !linkedProjects([project], places).length;
  const id = /^[\p{L}\p{N}_-]+$/u.test(project.id) ? project.id : "PROJECT";
  const fix =
    `To start sessions in this repository on ${project.name}, the user can run \`ctxhook ctx ${id} --link\`.`;
  return isUnlinked ? [{ code: "not-linked", message: "The handoff is saved.", fix }] : [];
}

/** Says that other sessions' work on the project is still in no handoff. */
function workLeft(ctx: Context, project: Project): Problem[] {
  const { length } = unsavedWork(ctx, project).filter(({ fate }) => fate !== "running");
  const message = `The handoff is saved. It does not cover the work of ${
    count(length, "other session")
  }.`;
  return length ? [{ code: "work-left", message, fix: "`ctxhook status` shows that work." }] : [];
}

async function show(call: Invocation, ctx: Context): Promise<void> {
  const { reader, now, config } = ctx;
  const target = await findTarget(call, ctx);
  const { editor, text } = (await prepareToOpen(ctx, target))();
  const clean = reader.quoter(target.project, text);
  if (!clean) {
    const fix = reader.isShared || isWorkFolderId(target.project.id)
      ? "Its owner can read it in a terminal."
      : `The user can open it with ${ctx.host.skillPrefix}ctx. You can still save.`;
    throw new Failure({
      code: "private",
      message: "Cannot show that handoff: it is private.",
      fix,
    });
  }
  const { oldItemDays } = config.settings.limits;
  const listing = listHandoff(editor, {
    now,
    oldItemDays,
    branch: workBranch(ctx.places.repository),
  }, clean);
  const { path = "", project } = whereIs(ctx, target);
  if (call.flags.json) return printJson(call.io, { path, project, ...listing });
  call.io.out(formatListing(path, listing, !!call.flags.all, terminalPainter(call.io)));
}

function likenesses({ editors }: BranchedEditor, quote: (text: string) => string): Problem[] {
  return editors.flatMap(({ alike }) => alike).slice(0, 5).map(({ added, open }) => ({
    code: "items-alike",
    message: `"${quote(added.text)}" is much like the open item "${
      quote(open.text)
    }", and both are kept.`,
    fix: `To close the older one, use --resolve ${open.id}.`,
  }));
}

/** Edits the handoff and tells the session. What the user should know is added to `warnings`. */
async function save(
  call: Invocation,
  ctx: Context,
  incoming: Incoming,
  warnings: Problem[],
): Promise<Saved> {
  const target = await findTarget(call, ctx);
  const { project, file } = target;
  const { journal, reader } = ctx;
  // A session that has just linked the project is on it, and has yet to get its notes.
  const awaitsNotes = activeIds(ctx).includes(project.id) && needsNotes(ctx, [project]);
  const knewIt = !stat(file) && !awaitsNotes || target.path in journal.get("delivered");
  const { editor, rest, text } = await saveHandoff(ctx, target, {
    ...incoming,
    resolve: call.flags.resolve ?? [],
  })
    .catch((error) => {
      throw cannotSave(error, whereIs(ctx, target).path && file, ctx.howToAllow(dirname(file)));
    });
  const isOwn = !isWorkFolderId(project.id) && reader.knows(project);
  if (isOwn && wholeText(incoming)) activate(ctx, [project]);
  // The session's transcript now holds what it saved there.
  if (!isWorkFolderId(project.id) && reader.isPrivate(project)) touch(journal, [project.id]);
  const clean = reader.quoter(project, text);
  const quote = (text: string): string => clean ? clip(clean(text), 200) : "(private)";
  if (clean) warnings.push(...likenesses(editor, quote));
  if (wholeText(incoming)) {
    const { work, checkout, state } = ctx.places;
    // Removing a worktree by force takes its uncommitted handoff along.
    if (work !== checkout && isInside(work, file)) {
      keepCopy(join(state, "worktree-saves"), wholeText(incoming), ctx.now);
    }
    const clock = Date.now();
    cover(ctx, project, clock);
    rememberWork(ctx, [project.id], { clock, journal: journal.name });
    if (isOwn) journal.set("handedOff", [...journal.get("handedOff"), project.id].slice(-20));
    journal.set("loaded", []);
    warnings.push(...linkHint(ctx, project), ...workLeft(ctx, project));
  }
  // A session that never had the handoff must still get its older items.
  if (isOwn && knewIt && !rest.length) markDelivered(ctx, target.path);
  const { closed } = editor;
  return {
    ...whereIs(ctx, target),
    open: editor.editors.flatMap(({ handoff }) => handoff.open).length,
    merged: rest.length,
    closed: closed.length,
    closedItems: closed.map(({ id, text }) => ({ id, text: quote(text) })),
  };
}

function wordingWarnings(text: string, redacted: boolean): Problem[] {
  const secret = {
    code: "secret-masked",
    message: "Redacted what looked like a token, key or password.",
    fix: "Say where it is kept instead.",
  };
  const vague = vaguePhrases(text).map((phrase) => ({
    code: "vague-wording",
    message: `A fresh agent cannot follow "${phrase}": it saw none of this conversation.`,
    fix: "State the fact.",
  }));
  return redacted ? [secret, ...vague] : vague;
}

async function change(
  call: Invocation,
  ctx: Context,
  incoming: Incoming,
  warnings: Problem[],
): Promise<void> {
  const { io, flags } = call;
  const saved = wholeText(incoming) || flags.resolve || flags.merge
    ? await save(call, ctx, incoming, warnings)
    : undefined;
  let cleared = flags.clear !== undefined;
  if (!saved && !cleared) {
    const fix = "Give Markdown on stdin, or use --done, --review, --defer or --next.";
    throw new Failure({
      code: "handoff-empty",
      message: "Cannot save a handoff: it is empty.",
      fix,
    });
  }
  if (cleared) {
    deactivate(ctx);
    if (!ctx.journal.name) remove(pinFile(ctx.places));
  }
  try {
    ctx.journal.save();
  } catch (error) {
    const message = `Cannot ${cleared ? "unset the project" : "update the session"}: ${
      reason(error)
    }.`;
    const problem = {
      code: "state-unwritable",
      message,
      fix: ctx.howToAllow(ctx.places.stateRoot),
    };
    if (!saved) throw new Failure(problem);
    warnings.push({ ...problem, message: `The handoff is saved. ${message}` });
    cleared = false;
  }
  warnings.forEach(ctx.report);
  if (flags.json) {
    return printJson(io, { ...saved, cleared, warnings: warnings.map(describeProblem) });
  }
  // The path stands alone on the first line, for scripts.
  if (saved) io.out(`${oneLine(saved.path ?? "Saved.")}\n`);
  if (saved?.merged) {
    io.out(
      `Merged ${
        count(saved.merged, "other version")
      }. Nothing is lost if a conflict copy is deleted now.\n`,
    );
  } else if (flags.merge) io.out("There was nothing to merge.\n");
  for (const { id, text } of saved?.closedItems ?? []) io.out(`Closed ${id}: ${text}\n`);
  if (saved && io.isTerminal("stdout")) io.out(`${count(saved.open, "open item")}.\n`);
  if (cleared) io.out("No project is active now.\n");
}

/** Whatever went wrong, the text is in the state folder or on stdout when this returns. */
function rescue(
  { io }: Invocation,
  ctx: Context | undefined,
  text: string,
  error: unknown,
): Failure {
  const kept = ctx && !ctx.reader.isShared &&
    keepCopy(join(ctx.places.state, "unsaved"), text, ctx.now);
  if (!kept) io.out(`${text}\n`);
  const where = kept
    ? `kept in ${kept}; give that file on stdin to try again`
    : "printed on stdout";
  const problem = problemOf(error);
  return new Failure({ ...problem, fix: `${problem.fix} The text is ${where}.`.trimStart() });
}

export async function run(call: Invocation): Promise<void> {
  const { flags } = call;
  const given = gatherIncoming(flags.show ? "" : await readMarkdownInput(call), flags);
  const incoming = { markdown: redact(given.markdown), flagged: redact(given.flagged) };
  const text = wholeText(incoming);
  let ctx: Context | undefined;
  try {
    const name = call.operands.join(" ").trim();
    ctx = await openShell(call, {
      grants: ({ vault, work, checkout, repository }) => ({
        // Git dates a handoff that states no date.
        run: !!repository,
        write: flags.show ? [] : [vault ?? [], work, checkout].flat(),
      }),
      suffices(stored, places, journal) {
        const own = [...journal.get("loaded"), ...journal.get("active").map(({ id }) => id)];
        const projects = name ? [knownExactly(stored, name)] : own.map((id) => stored.project(id));
        return !!flags.repo || projects.length > 0 && areInPlace(places, projects);
      },
    });
    if (call.mistake) throw new Failure(call.mistake);
    if (flags.show && (text || flags.resolve || flags.clear || flags.merge)) {
      const message = "Cannot use --show with a change: it only lists.";
      throw new Failure({ code: "usage", message, fix: "Run the two apart." });
    }
    if (flags.show) await show(call, ctx);
    else await change(call, ctx, incoming, wordingWarnings(text, text !== wholeText(given)));
  } catch (error) {
    throw text ? rescue(call, ctx, text, error) : error;
  }
}
