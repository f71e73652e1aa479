import { locateNote, readNote } from "../vault/read_note.ts";
import { join } from "@std/path";
import type { Settings } from "./types.ts";
import { overrideSessionContext } from "./parse_config.ts";

/** `sessionContext` for a work folder, whose `.claude/dotclaude.json` may change it. */
export async function loadSessionContext(
  { sessionContext }: Settings,
  work: string,
): Promise<{ sessionContext: Settings["sessionContext"]; problems: string[] }> {
  // Located from inside `.claude`, so a link that leads out of that folder is refused.
  const file = locateNote(join(work, ".claude"), "dotclaude.json");
  if (typeof file === "string") return { sessionContext, problems: [] };
  return overrideSessionContext(sessionContext, readNote(file) ?? "", file.real);
}
