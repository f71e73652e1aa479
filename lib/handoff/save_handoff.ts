import { basename, dirname, join } from "@std/path";
import { attempt, listFolder, readText, remove } from "../platform/files.ts";
import { readPosition } from "../platform/git_folder.ts";
import { withFolderLock } from "../platform/lock_folder.ts";
import { replaceFile } from "../platform/replace_file.ts";
import type { Context } from "../session/context.ts";
import { MINUTE } from "../text/durations.ts";
import { oneLine } from "../text/printable.ts";
import { localDay, zonedTime } from "../vault/dates.ts";
import { committedAt } from "./committed.ts";
import type { HandoffEditor } from "./editor.ts";
import { HandoffHistory } from "./history.ts";
import type { Incoming } from "./incoming.ts";
import { yamlText } from "./properties.ts";
import { MERGED_COPIES, openStored, type StoredHandoff } from "./stored.ts";
import type { HandoffTarget } from "./target.ts";

type Surroundings = Pick<Context, "places" | "now" | "deadline">;

export interface HandoffChange extends Incoming {
  /** The names of the items and sections to close. */
  resolve: string[];
}

function historyOf({ places }: Surroundings, { file, project }: HandoffTarget): HandoffHistory {
  return new HandoffHistory(file, project ? undefined : places.state);
}

/** Asks git what it needs to, and returns the function that then reads the file. */
export async function prepareToOpen(
  ctx: Surroundings,
  target: HandoffTarget,
): Promise<() => StoredHandoff> {
  const { file, project } = target;
  const title = project ? `Last session: ${oneLine(project.name)}` : "Handoff";
  const before = readText(file) ?? "";
  const time = await committedAt(ctx.places.repository, file, before, ctx.deadline);
  return () => {
    // Another writer may have had its turn in between.
    const committed = time && readText(file) === before ? time : undefined;
    return openStored(file, historyOf(ctx, target), { title, now: ctx.now, committed });
  };
}

/** Edits a handoff, one writer at a time. Only resolving leaves it as old as it was. */
export async function saveHandoff(
  ctx: Surroundings,
  target: HandoffTarget,
  { markdown, flagged, resolve }: HandoffChange,
): Promise<HandoffEditor> {
  const { places, now } = ctx;
  const { file } = target;
  const folder = dirname(file);
  const writes = !!(markdown || flagged);
  if (writes) Deno.mkdirSync(folder, { recursive: true });
  const open = await prepareToOpen(ctx, target);
  return await withFolderLock(folder, join(places.stateRoot, "handoff.lock"), () => {
    const stored = open();
    const { editor } = stored;
    editor.resolve(resolve);
    if (writes) editor.beginDay(localDay(now));
    if (markdown) editor.add(markdown);
    if (flagged) editor.add(flagged, true);

    const at = writes ? now : stored.at;
    const { branch, commit } = writes && places.repository ? readPosition(places.repository) : {};
    const { text, replaced } = editor.finish({
      updated: !writes && editor.handoff.fields.get("updated")?.[0] || zonedTime(at),
      ...writes && { branch: yamlText(branch), commit: yamlText(commit) },
      [MERGED_COPIES]: stored.copies.join(" "),
    });
    if (text === stored.text) return editor;
    if (stored.text.trim()) {
      historyOf(ctx, target).keep({ ...stored, pieces: editor.left, properties: replaced });
    }
    replaceFile(file, text);
    // A handoff's age is the older of its two times, so they have to agree under a shifted clock.
    if (at - Date.now() > MINUTE) attempt(() => Deno.utimeSync(file, new Date(at), new Date(at)));
    removeLeftovers(file);
    return editor;
  });
}

/** With the lock held, any temporary file of this handoff is what a killed writer left. */
function removeLeftovers(file: string): void {
  for (const { name } of listFolder(dirname(file))) {
    if (name.startsWith(`.${basename(file)}.`) && name.endsWith(".tmp")) {
      remove(join(dirname(file), name));
    }
  }
}
