import { basename, dirname, join } from "@std/path";
import type { Context } from "../session/context.ts";
import { attempt, listFolder, remove } from "../platform/files.ts";
import { readPosition } from "../platform/git_folder.ts";
import { withFolderLock } from "../platform/lock_folder.ts";
import { replaceFile } from "../platform/replace_file.ts";
import { MINUTE, oneLine } from "../text/phrases.ts";
import { localDay, zonedTime } from "../vault/dates.ts";
import { keepBeside, keepInState } from "./history.ts";
import { type Merged, mergeHandoff } from "./merge.ts";
import type { Note } from "./note.ts";
import { parseHandoff } from "./parse_handoff.ts";
import { renderHandoff } from "./render_handoff.ts";
import { MERGED_COPIES, readStored } from "./stored.ts";
import type { HandoffTarget } from "./target.ts";

export interface Change {
  /** Missing when items are only resolved, which leaves the handoff as old as it was. */
  incoming?: Note;
  resolve: string[];
}

function setProperties({ properties }: Note, values: Record<string, string | undefined>): void {
  for (const [key, value] of Object.entries(values)) {
    if (value) properties.set(key, `${key}: ${value}`);
    else properties.delete(key);
  }
}

/** Plain where YAML would read it as the same text, and else quoted. */
function yamlText(text: string | undefined): string | undefined {
  const plain = /^(?!(?:true|false|null|yes|no|on|off|[yn])$)[a-z][\w/.-]*$/i.test(text ?? "");
  return plain || !text ? text : JSON.stringify(text);
}

/** Merges a change into the handoff at the real path `file`, one writer at a time. */
export function saveHandoff(
  { places, now }: Context,
  { project }: HandoffTarget,
  file: string,
  { incoming, resolve }: Change,
): Promise<Merged> {
  const folder = dirname(file);
  return withFolderLock(folder, join(places.stateRoot, "handoff.lock"), () => {
    const names = listFolder(folder).map(({ name }) => name);
    const { current, copies, digests } = readStored(file, names);
    const at = incoming ? now : current?.at ?? now;
    const empty = parseHandoff("", localDay(at));
    const others = copies.map(({ note }) => note);
    const merged = mergeHandoff(current?.note ?? empty, others, incoming ?? empty, resolve);
    const { note } = merged;
    note.title ??= project ? `Last session: ${oneLine(project.name)}` : "Handoff";
    setProperties(note, { updated: zonedTime(at) });
    if (incoming) {
      const { branch, commit } = places.repository ? readPosition(places.repository) : {};
      setProperties(note, { branch: yamlText(branch), commit: yamlText(commit) });
    }
    setProperties(note, { [MERGED_COPIES]: digests.join(" ") });

    const text = renderHandoff(note);
    if (text === current?.text) return merged;
    if (current?.text.trim()) {
      if (project) keepBeside(file, current);
      else keepInState(places.state, file, current);
    }
    replaceFile(file, text);
    // A handoff's age is the older of its two times, so they have to agree under a shifted clock.
    if (at - Date.now() > MINUTE) attempt(() => Deno.utimeSync(file, new Date(at), new Date(at)));
    // With the lock held, any such file is what a killed writer left.
    for (const name of names) {
      if (name.startsWith(`.${basename(file)}.`) && name.endsWith(".tmp")) {
        remove(join(folder, name));
      }
    }
    return merged;
  });
}
