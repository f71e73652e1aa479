import { removeAt, setAt, valueAt } from "../config/edit_json.ts";
import { type KeyPath, lineFinder, readJsonc } from "../config/parse_jsonc.ts";
import { callsHook, commandOf, isOurs } from "../hosts/recognise.ts";
import type { Handler, SettingsEntry, SettingsFile } from "../hosts/wiring.ts";
import { Failure } from "../platform/failure.ts";
import { isObject, objectOf, parseObject } from "../text/json.ts";

export interface FoundHandler {
  at: KeyPath;
  handler: unknown;
  matcher?: unknown;
}

function listAt(text: string, at: KeyPath): unknown[] {
  const value = valueAt(text, at);
  return Array.isArray(value) ? value : [];
}

/** Every handler of an event, whoever wrote it. */
export function handlersOf(text: string, event: string): FoundHandler[] {
  return listAt(text, ["hooks", event]).flatMap((group, g) =>
    isObject(group) && Array.isArray(group.hooks)
      ? group.hooks.map((handler, h) => ({
        at: ["hooks", event, g, "hooks", h],
        handler,
        matcher: group.matcher,
      }))
      : []
  );
}

/** Where the list that holds this entry lies. A statusline is in none. */
function listPath(entry: SettingsEntry): KeyPath | undefined {
  if (entry.kind === "hook") return ["hooks", entry.event];
  return entry.kind === "items" ? entry.at : undefined;
}

function refuse(where: string, why: string, fix: string): never {
  const message = `Cannot edit ${where}: ${why}`;
  throw new Failure({ code: "settings-invalid", message, fix: `${fix} Nothing was changed.` });
}

/** Throws unless the host can read the text, and our entries have a place in it. */
function check(text: string, { path, comments, entries }: SettingsFile): void {
  const read = readJsonc(text);
  if ("mistake" in read) {
    refuse(`${path}:${read.mistake.line}`, read.mistake.message, read.mistake.fix);
  }
  if (!isObject(read.value)) refuse(path, "it is not a JSON object.", "Put its settings in { }.");
  if (!comments && !parseObject(text.trim() || "{}")) {
    const why = "it has a comment or a trailing comma, so the host ignores it all.";
    refuse(path, why, "Remove that.");
  }
  for (const at of entries.map(listPath).filter((at) => at !== undefined)) {
    const [outer, list] = [valueAt(text, at.slice(0, 1)), valueAt(text, at)];
    if (outer !== undefined && !isObject(outer) || list !== undefined && !Array.isArray(list)) {
      const why = `"${at[0]}" must be an object, and "${at[1]}" in it a list.`;
      refuse(`${path}:${lineFinder(text)(at)}`, why, "Mend that.");
    }
  }
}

/** Points a handler of ours at this program. Its place and its other keys stay as they are. */
function repoint(text: string, { at, handler }: FoundHandler, wanted: Handler): string {
  if (wanted.if && objectOf(handler).if !== wanted.if) text = setAt(text, [...at, "if"], wanted.if);
  if (commandOf(handler) === commandOf(wanted)) return text;
  const moved = setAt(text, [...at, "command"], wanted.command);
  return wanted.args
    ? setAt(moved, [...at, "args"], wanted.args)
    : removeAt(moved, [...at, "args"]);
}

function removeItems(text: string, at: KeyPath, unwanted: (item: string) => boolean): string {
  return listAt(text, at).reduceRight<string>(
    (rest, item, index) =>
      typeof item === "string" && unwanted(item) ? removeAt(rest, [...at, index]) : rest,
    text,
  );
}

function add(text: string, entry: SettingsEntry, program: string[]): string {
  if (entry.kind === "items") {
    const { at, values } = entry;
    const added = values.filter((value) => !listAt(text, at).includes(value))
      .reduce((rest, value) => setAt(rest, [...at, -1], value), text);
    return removeItems(added, at, (item) => entry.isOurs(item) && !values.includes(item));
  }
  if (entry.kind === "statusline") {
    const found = { at: ["statusLine"], handler: valueAt(text, ["statusLine"]) };
    if (isOurs(found.handler, "statusline", program)) return repoint(text, found, entry.handler);
    return entry.wanted && !found.handler ? setAt(text, found.at, entry.handler) : text;
  }
  const found = handlersOf(text, entry.event)
    .find(({ handler, matcher }) =>
      callsHook(handler, entry.hook, program) && (!entry.handler.if || matcher === entry.matcher)
    );
  const group = { matcher: entry.matcher, hooks: [entry.handler] };
  if (!found) return setAt(text, ["hooks", entry.event, -1], group);
  return isOurs(found.handler, entry.hook, program) ? repoint(text, found, entry.handler) : text;
}

function take(text: string, entry: SettingsEntry, program: string[]): string {
  if (entry.kind === "items") return removeItems(text, entry.at, entry.isOurs);
  if (entry.kind === "statusline") {
    const ours = isOurs(valueAt(text, ["statusLine"]), "statusline", program);
    return ours ? removeAt(text, ["statusLine"]) : text;
  }
  return handlersOf(text, entry.event)
    .filter(({ handler }) => isOurs(handler, entry.hook, program))
    .reduceRight((rest, { at }) => {
      const alone = listAt(rest, at.slice(0, -1)).length === 1;
      return removeAt(rest, alone ? at.slice(0, -2) : at);
    }, text);
}

/** The settings with our entries in them, once. All else stays. */
export function wireSettings(text: string, file: SettingsFile, program: string[]): string {
  check(text, file);
  return file.entries.reduce((rest, entry) => add(rest, entry, program), text);
}

/** The settings without our entries, and without the lists and objects that held only those. */
export function unwireSettings(text: string, file: SettingsFile, program: string[]): string {
  check(text, file);
  return file.entries.reduce((rest, entry) => take(rest, entry, program), text);
}

/** Puts back the empty lists and objects that the user had `before` our entries went into them. */
export function restoreEmpty(text: string, file: SettingsFile, before: string): string {
  const paths = file.entries.map(listPath).flatMap((at) => at ? [at, at.slice(0, 1)] : []);
  return paths.reduce((rest, at) => {
    const old = valueAt(before, at);
    const lost = valueAt(rest, at) === undefined && ["[]", "{}"].includes(JSON.stringify(old));
    return lost ? setAt(rest, at, old) : rest;
  }, text);
}
