import { recordHandoff } from "../session/checkpoint/progress.ts";
import { activate, deactivate } from "../session/active.ts";
import { markDelivered } from "../session/delivered.ts";

import { pinFile } from "../session/pin.ts";
import type { Context } from "../session/context.ts";
import { gatherIncoming, type Incoming, parseIncoming, vaguePhrases } from "../handoff/incoming.ts";
import { isOpen } from "../handoff/note.ts";
import { saveHandoff } from "../handoff/save_handoff.ts";
import { handoffFile, isWithheld } from "../handoff/stored.ts";
import { chooseTarget, type HandoffTarget } from "../handoff/target.ts";
import { takeDraft } from "../hosts/drafts.ts";
import { stateRoot } from "../platform/state_folder.ts";
import { Failure, reason } from "../platform/failure.ts";
import { remove } from "../platform/files.ts";
import { readInput } from "../platform/stdin.ts";
import { count, oneLine } from "../text/phrases.ts";
import { localDay } from "../vault/dates.ts";
import type { Invocation } from "./invocation.ts";
import { openShell, printJson } from "./open_shell.ts";
import { formatListing, listHandoff } from "../handoff/show_items.ts";
import { terminalPainter } from "../platform/colour.ts";
import { cannotSave, howToAllow, keepUnsaved } from "../handoff/unsaved.ts";

interface Saved {
  path: string;
  project?: string;
  open: number;
  closed: number;
}

const NOTHING = "Cannot save a handoff: it is empty. " +
  "Give Markdown on stdin, or use --done, --review, --defer or --next.";

export const takesMistakes = true;

/** An agent's shell may leave stdin open for good, so the wait is short when flags say enough. */
async function readMarkdown({ io, flags, mistake }: Invocation): Promise<string> {
  const { done, review, defer, next, resolve, clear, draft } = flags;
  if (draft) return takeDraft(stateRoot(io.env), draft.at(-1)!);
  let patience = done ?? review ?? defer ?? next ?? resolve ?? clear ?? mistake ? 2000 : 30_000;
  let heard = io.elapsed();
  const bytes = await readInput(io, () => patience, () => {
    [patience, heard] = [10_000, io.elapsed()];
    return false;
  });
  if (io.elapsed() - heard > patience - 50) {
    io.err(
      `ctxhook: Stopped reading stdin after ${
        patience / 1000
      } silent seconds. Anything that comes later is not saved.\n`,
    );
  }
  return new TextDecoder().decode(bytes);
}

function targetOf({ operands, flags }: Invocation, ctx: Context): Promise<HandoffTarget> {
  return chooseTarget(ctx, operands.join(" ").trim(), flags.repo !== undefined);
}

async function show(call: Invocation, ctx: Context): Promise<void> {
  const target = await targetOf(call, ctx);
  const file = handoffFile(target);
  if (ctx.shared && isWithheld(target, file)) {
    throw new Failure("Cannot show that handoff in a shared chat: it is private.");
  }
  const listing = listHandoff(file, ctx.now, ctx.config.settings.limits.oldItemDays);
  const path = ctx.shared ? target.path : file;
  if (call.flags.json) return printJson(call.io, { path, project: target.project?.id, ...listing });
  call.io.out(formatListing(path, listing, terminalPainter(call.io)));
}

/** Writes the note and tells the session; returns what to print. */
async function save(call: Invocation, ctx: Context, incoming: Incoming): Promise<Saved> {
  const target = await targetOf(call, ctx);
  const file = handoffFile(target);
  const { note, closed } = await saveHandoff(ctx, target, file, {
    incoming: incoming.text ? parseIncoming(incoming, localDay(ctx.now)) : undefined,
    resolve: call.flags.resolve ?? [],
  }).catch(async (error) => {
    throw cannotSave(error, file, ctx.host.name);
  });
  const { project } = target;
  if (project && incoming.text) {
    activate(ctx, [project]);

    ctx.session.set("handedOff", [...ctx.session.get("handedOff"), project.id].slice(-20));
  }
  if (incoming.text) {
    recordHandoff(ctx, project);
    ctx.session.set("loaded", []);
  }
  if (project) markDelivered(ctx, target.path);
  const path = ctx.shared ? target.path : file;
  return {
    path,
    project: project?.id,
    open: note.entries.filter(isOpen).length,
    closed: closed.length,
  };
}

async function change(call: Invocation, ctx: Context, incoming: Incoming): Promise<void> {
  const { io, flags } = call;
  const saved = incoming.text || flags.resolve ? await save(call, ctx, incoming) : undefined;
  if (!saved && !flags.clear) throw new Failure(NOTHING);
  if (flags.clear) {
    deactivate(ctx);
    if (!ctx.session.id) remove(pinFile(ctx.places));
  }
  const warnings = [
    incoming.redacted && "Redacted what looked like a token, key or password.",
    ...vaguePhrases(incoming).map((phrase) =>
      `A fresh agent cannot follow "${phrase}": it saw none of this conversation. State the fact.`
    ),
  ].filter((warning) => warning !== false);
  let cleared = flags.clear !== undefined;
  try {
    await ctx.session.save();
  } catch (error) {
    const problem =
      `Cannot ${cleared ? "unset the project" : "update the session"}: ${reason(error)}. ` +
      howToAllow(ctx.places.stateRoot, ctx.host.name);
    if (!saved) throw new Failure(problem);
    warnings.push(`The handoff is saved. ${problem}`);
    cleared = false;
  }
  warnings.forEach(ctx.report);
  if (flags.json) return printJson(io, { ...saved, cleared, warnings });
  // The path stands alone on its line, for scripts.
  if (saved) io.out(`${oneLine(saved.path)}\n`);
  if (saved && io.isTerminal("stdout")) {
    io.out(`${count(saved.open, "open item")}, ${saved.closed} closed.\n`);
  }
  if (cleared) io.out("No project is active now.\n");
}

/** Whatever went wrong, the text is in the state folder or on stdout when this throws. */
async function rescue(
  { io }: Invocation,
  ctx: Context | undefined,
  text: string,
  error: unknown,
): Promise<never> {
  const kept = ctx && !ctx.shared && keepUnsaved(ctx.places.state, text, ctx.now);
  if (!kept) io.out(`${text}\n`);
  const where = kept
    ? `kept in ${kept}; give that file on stdin to try again`
    : "printed on stdout";
  throw new Failure(`${reason(error)} The text is ${where}.`);
}

export async function run(call: Invocation): Promise<void> {
  const { flags } = call;
  const incoming = gatherIncoming(flags.show ? "" : await readMarkdown(call), flags);
  let ctx: Context | undefined;
  try {
    ctx = await openShell(call, ({ vault, work }) => ({
      write: flags.show ? [] : vault ? [vault, work] : [work],
    }));
    if (call.mistake) throw new Failure(call.mistake);
    if (flags.show && (incoming.text || flags.resolve || flags.clear)) {
      throw new Failure("Cannot use --show with a change: it only lists. Run the two apart.");
    }
    await (flags.show ? show(call, ctx) : change(call, ctx, incoming));
  } catch (error) {
    if (!incoming.text) throw error;
    await rescue(call, ctx, incoming.text, error);
  }
}
