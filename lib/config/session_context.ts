import { join } from "@std/path";
import { isObject } from "../text/json.ts";
import { locateNote, readNote } from "../vault/read_note.ts";
import { checkFields, collectProblems } from "./check_fields.ts";
import { SESSION_CONTEXT_FIELDS } from "./fields.ts";
import { readJsonc } from "./parse_jsonc.ts";
import type { ConfigProblem, Settings } from "./types.ts";

type SessionContext = Settings["sessionContext"];

/** `sessionContext` with the keys that the work folder's `.claude/dotclaude.json` sets on top. */
export function loadSessionContext(
  { sessionContext }: Settings,
  work: string,
): { sessionContext: SessionContext; problems: ConfigProblem[] } {
  // Located from inside `.claude`, so a link that leads out of that folder is refused.
  const file = locateNote(join(work, ".claude"), "dotclaude.json");
  if (typeof file === "string") return { sessionContext, problems: [] };
  const text = readNote(file) ?? "";
  const parsed = readJsonc(text);
  if ("mistake" in parsed) {
    const { line, message, fix } = parsed.mistake;
    const problem = { code: "config-syntax", message: `${file.real}:${line}: ${message}`, fix };
    return { sessionContext, problems: [problem] };
  }
  const given = isObject(parsed.value) ? parsed.value.sessionContext : undefined;
  const { problems, complain } = collectProblems(text, file.real);
  const merged = { ...sessionContext, ...isObject(given) ? given : {} };
  const checked = checkFields(merged, SESSION_CONTEXT_FIELDS, ["sessionContext"], complain);
  return { sessionContext: checked as SessionContext, problems };
}
