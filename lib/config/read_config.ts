import { basename, dirname, join } from "@std/path";
import { locateNote, readNote } from "../notes/file.ts";
import { reason } from "../platform/failure.ts";
import { oneLine } from "../text/format.ts";
import { isObject, type Json } from "../text/json.ts";
import { checkFields, collectProblems, type Complain, WRONG_VALUE } from "./check_fields.ts";
import {
  type ConfigProblem,
  type Mapping,
  MAPPING_FIELDS,
  SESSION_CONTEXT_FIELDS,
  SETTING_FIELDS,
  type Settings,
} from "./fields.ts";
import { type KeyPath, lineFinder, readJsonc } from "./parse_jsonc.ts";

const MAX_BYTES = 2 << 20;
const MAX_MAPPINGS = 5000;

/** What a config file says, once it has been checked. */
export interface ConfigContents {
  /** With the default for each key that is missing or wrong. */
  settings: Settings;
  /** With only the keys that the user gave. */
  mappings: Mapping[];
  /** The top-level keys that the file has. Undefined if it is a bare list of mappings. */
  keys?: string[];
  problems: ConfigProblem[];
  /** Nothing of it could be read. The one problem says why. */
  broken: boolean;
}

function brokenConfig(code: string, message: string, fix: string): ConfigContents {
  return { ...readConfigText("{}", ""), problems: [{ code, message, fix }], broken: true };
}

/** Reads a config file. With no file, it gives the defaults. */
export function readConfig(file: string | undefined): ConfigContents {
  if (!file) return readConfigText("{}", "");
  const unreadable = (why: string, fix: string): ConfigContents =>
    brokenConfig("config-unreadable", `${file}: ${why}`, fix);
  const found = locateNote(dirname(file), basename(file));
  if (typeof found === "string") {
    return unreadable(`it is ${found}.`, "Put the config itself in the vault.");
  }
  if (found.size > MAX_BYTES) {
    return brokenConfig(
      "config-too-large",
      `${file}: it is over the limit of 2 MB.`,
      "Shorten it.",
    );
  }
  const text = readNote(found);
  if (text === undefined) return unreadable("it cannot be read.", "Check its permissions.");
  return readConfigText(text, file);
}

/** Reads a config's text. A bad mapping is named and skipped, and the others still work. */
export function readConfigText(text: string, file: string, maxProblems?: number): ConfigContents {
  if (text.includes("\0")) {
    return brokenConfig(
      "config-unreadable",
      `${file}:1: it is not UTF-8 text.`,
      "Save it as UTF-8.",
    );
  }
  const parsed = readJsonc(text);
  if ("mistake" in parsed) {
    const { line, message, fix } = parsed.mistake;
    return brokenConfig("config-syntax", `${file}:${line}: ${message}`, fix);
  }
  const { mappings: given = [], ...rest }: Json = isObject(parsed.value)
    ? parsed.value
    : { mappings: parsed.value };
  if (!Array.isArray(given)) {
    const message = `${file}:${lineFinder(text)(["mappings"])}: "mappings" must be a list, in [ ].`;
    return brokenConfig(WRONG_VALUE, message, "Change its value.");
  }
  if (given.length > MAX_MAPPINGS) {
    const message = `${file}: ${given.length} mappings are over the limit of 5,000.`;
    return brokenConfig("config-too-large", message, "Remove some.");
  }
  const { problems, complain } = collectProblems(text, file, maxProblems);
  const settings = checkFields(rest, SETTING_FIELDS, [], complain) as unknown as Settings;
  const keys = isObject(parsed.value) ? Object.keys(parsed.value) : undefined;
  const mappings = checkMappings(given, keys ? ["mappings"] : [], complain);
  return { settings, mappings, keys, problems, broken: false };
}

function checkMappings(given: unknown[], list: KeyPath, complain: Complain): Mapping[] {
  const byId = new Map<string, Mapping>();
  given.forEach((each, index) => {
    const mapping = checkMapping(each, [...list, index], complain);
    if (!mapping) return;
    const key = mapping.id.toLowerCase();
    if (!byId.has(key)) return byId.set(key, mapping);
    const message = `skipped a second mapping with the id "${mapping.id}".`;
    complain([...list, index], { code: "config-duplicate-id", message, fix: "Rename it." });
  });
  return [...byId.values()];
}

function checkMapping(given: unknown, at: KeyPath, complain: Complain): Mapping | undefined {
  const named = isObject(given) && ["string", "number"].includes(typeof given.id);
  const id = named ? oneLine(String(given.id)) : "";
  if (!named || !id) {
    const message = "skipped a mapping that has no id.";
    complain(at, { code: "config-no-id", message, fix: 'Add "id": "a-name".' });
    return undefined;
  }
  let usable = true;
  const complainOfMapping: Complain = (where, problem) => {
    const skipped = problem.code === WRONG_VALUE;
    usable &&= !skipped;
    const message = `${skipped ? "skipped" : "in"} mapping "${id}": ${problem.message}`;
    complain(where, { ...problem, message });
  };
  const checked = checkFields(given, MAPPING_FIELDS, at, complainOfMapping);
  if (!usable) return undefined;
  for (const key of ["name", "label"]) checked[key] = oneLine(String(checked[key] ?? "")) || null;
  checked.patterns = checkPatterns(
    checked.patterns as string[],
    [...at, "patterns"],
    complainOfMapping,
  );
  const set = Object.entries(checked)
    .filter(([key, value]) => value !== null && (given[key] ?? null) !== null);
  return { ...Object.fromEntries(set), id };
}

function checkPatterns(patterns: string[], at: KeyPath, complain: Complain): string[] {
  return patterns.flatMap((pattern) => {
    try {
      new RegExp(pattern);
    } catch (error) {
      const message = `${reason(error)}.`;
      complain(at, { code: "config-bad-pattern", message, fix: "Mend or remove it." });
      return [];
    }
    // In JSON a lone \b is a backspace, but whoever typed it meant a word boundary.
    return pattern.replaceAll("\b", "\\b");
  });
}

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
