// Few work folders have a `.claude/dotclaude.json`, so its reader is a bundle of its own.

import { isObject } from "../platform/stdin.ts";
import { checkFields, collectProblems, type ConfigProblem } from "./check_fields.ts";
import { SESSION_CONTEXT_FIELDS } from "./fields.ts";
import { readJsonc } from "./parse_jsonc.ts";
import type { Settings } from "./types.ts";

type SessionContext = Settings["sessionContext"];

/** `sessionContext` with the keys that a work folder's `.claude/dotclaude.json` sets on top. */
export function overrideSessionContext(
  base: SessionContext,
  text: string,
  file: string,
): { sessionContext: SessionContext; problems: ConfigProblem[] } {
  const parsed = readJsonc(text);
  if ("mistake" in parsed) {
    const { line, message, fix } = parsed.mistake;
    const problem = { code: "config-syntax", message: `${file}:${line}: ${message}`, fix };
    return { sessionContext: base, problems: [problem] };
  }
  const given = isObject(parsed.value) ? parsed.value.sessionContext : undefined;
  const { problems, complain } = collectProblems(text, file);
  const merged = { ...base, ...isObject(given) ? given : {} };
  const checked = checkFields(merged, SESSION_CONTEXT_FIELDS, ["sessionContext"], complain);
  return { sessionContext: checked as SessionContext, problems };
}
