import { committedAt } from "../../handoff/age.ts";
import { conflictCopies } from "../../handoff/conflict_copies.ts";
import type { Context } from "../../journal/context.ts";
import { isQuotable, readNote } from "../../notes/file.ts";
import { handoffWrittenAt } from "../../notes/written_at.ts";
import { vaultRepository } from "../../platform/places.ts";
import { HOUR, MINUTE, oneLine, span } from "../../text/format.ts";
import { loadShortener } from "../load_shortener.ts";
import { agentPath } from "../paths.ts";
import type { BlockNote } from "./block.ts";
import type { ProjectNote } from "./notes.ts";

const DIGEST_CHARS = 3000;
const SECONDARY_DIGEST_CHARS = 1000;

/** Adds a handoff's age, and warns if it is stale or a sync tool has left another version. */
async function markHandoff(
  { now, places, config, deadline, report }: Context,
  listed: BlockNote,
  { real, path, modified }: ProjectNote,
  text: string,
): Promise<void> {
  const { staleHours } = config.settings.sessionContext;
  const committed = await committedAt(vaultRepository(places), real, text, deadline);
  const age = now - (committed ?? handoffWrittenAt(text, modified));
  const label = age < MINUTE ? " (just saved)" : ` (${span(age)} old)`;
  listed.heading += label;
  listed.listing += label;
  const warnings = age > staleHours * HOUR
    ? [`Stale: over ${staleHours} hours old. Verify it is still relevant.`]
    : [];
  const copies = oneLine(conflictCopies(real).slice(0, 3).join(", "));
  if (copies) {
    const message = `A sync tool left a conflict copy beside ${path}: ${copies}.`;
    report({
      code: "conflict-copy",
      message,
      fix: "The next handoff picks up its items. Then delete it.",
    });
    warnings.push(`A sync conflict copy beside it may hold newer work: ${copies}.`);
  }
  listed.warning = warnings.join(" ") || undefined;
}

/** The properties that a save writes. The heading gives the age, and the rest suits one line. */
const SAVED_PROPERTIES = /^---\nupdated: .*\n(?:branch: (.*)\n)?(?:commit: "?(\w{7}).*\n)?---\n+/;

function withoutSavedProperties(handoff: string): string {
  return handoff.replace(SAVED_PROPERTIES, (_, branch?: string, commit?: string) => {
    const where = [branch && `on ${branch}`, commit && `at ${commit}`].filter(Boolean).join(" ");
    return where && `Saved ${where}.\n`;
  });
}

/** Reads a note for the block. There is none if it cannot be read or may not be shown. */
export async function readBlockNote(
  ctx: Context,
  note: ProjectNote,
): Promise<BlockNote | undefined> {
  const { inject, sessionContext: { maxHandoffChars } } = ctx.config.settings;
  const { path, role, secondary } = note;
  const listed: BlockNote = { heading: oneLine(path), listing: agentPath(ctx, path), secondary };
  // By the real name, since a link called a.md could lead to a key.
  if (!isQuotable(note.real)) return ctx.policy.mayShowFile(path, note.mapped) ? listed : undefined;
  const original = readNote(note);
  if (original === undefined) {
    const message = `Cannot read ${note.real}.`;
    return void ctx.report({ code: "note-unreadable", message, fix: "Check its permissions." });
  }
  if (!ctx.policy.mayShowNote(path, original, note.mapped)) return undefined;
  if (role === "signals") return { ...listed, listing: `${listed.listing} (Signals)` };
  if (role === "handoff") await markHandoff(ctx, listed, note, original);
  if (inject === "paths" || original.includes("\0")) return listed;
  const text = ctx.policy.clean(original, path).trim() || "(empty)";
  const most = secondary
    ? SECONDARY_DIGEST_CHARS
    : role === "handoff"
    ? maxHandoffChars
    : DIGEST_CHARS;
  const digest = async (room: number): Promise<string> => {
    const { summarise, digestNote } = await loadShortener();
    const chars = Math.min(most, room);
    return role === "handoff" ? summarise(text, chars) : digestNote(text, original, chars);
  };
  return { ...listed, text: role === "handoff" ? withoutSavedProperties(text) : text, digest };
}
