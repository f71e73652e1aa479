import type { KeyPath } from "../config/check_fields.ts";
import { parseJsonc } from "../config/parse_jsonc.ts";
import { callsHook, commandOf, isOurs } from "../hosts/recognise.ts";
import type { Handler, SettingsEntry, SettingsFile } from "../hosts/wiring.ts";
import { Failure } from "../platform/failure.ts";
import { isObject, parseObject } from "../platform/stdin.ts";
import { removeAt, setAt, valueAt } from "../config/edit_json.ts";

export interface FoundHandler {
  at: KeyPath;
  handler: unknown;
}

function listAt(text: string, at: KeyPath): unknown[] {
  const value = valueAt(text, at);
  return Array.isArray(value) ? value : [];
}

/** Every handler of an event, whoever wrote it. */
export function handlersOf(text: string, event: string): FoundHandler[] {
  return listAt(text, ["hooks", event]).flatMap((group, g) =>
    isObject(group) && Array.isArray(group.hooks)
      ? group.hooks.map((handler, h) => ({ at: ["hooks", event, g, "hooks", h], handler }))
      : []
  );
}

/** Throws unless the host can read the text, and our entries have a place in it. */
function check(text: string, { path, comments, entries }: SettingsFile): void {
  const refuse = (where: string, why: string): never => {
    throw new Failure(`Cannot edit ${where}: ${why} Nothing was changed.`);
  };
  const parsed = parseJsonc(text);
  if ("error" in parsed) return refuse(`${path}:${parsed.line}`, parsed.error);
  if (!isObject(parsed.value)) refuse(path, "it is not a JSON object. Put its settings in { }.");
  if (!comments && !parseObject(text)) {
    refuse(path, "it has a comment or a trailing comma, so the host ignores it all. Remove that.");
  }
  for (const entry of entries) {
    const at = entry.kind === "hook" ? ["hooks", entry.event] : entry.kind === "item" && entry.at;
    if (!at) continue;
    const [outer, list] = [valueAt(text, at.slice(0, 1)), valueAt(text, at)];
    if (outer !== undefined && !isObject(outer) || list !== undefined && !Array.isArray(list)) {
      const why = `"${at[0]}" must be an object, and "${at[1]}" in it a list. Mend that.`;
      refuse(`${path}:${parsed.lineOf(at)}`, why);
    }
  }
}

/** Points a handler of ours at this program. Its place and its other keys stay as they are. */
function repoint(text: string, { at, handler }: FoundHandler, wanted: Handler): string {
  if (commandOf(handler) === commandOf(wanted)) return text;
  const moved = setAt(text, [...at, "command"], wanted.command);
  return wanted.args
    ? setAt(moved, [...at, "args"], wanted.args)
    : removeAt(moved, [...at, "args"]);
}

function removeItem(text: string, at: KeyPath, item: string | undefined): string {
  const index = listAt(text, at).indexOf(item);
  return index < 0 ? text : removeAt(text, [...at, index]);
}

function add(text: string, entry: SettingsEntry, program: string[]): string {
  if (entry.kind === "item") {
    if (entry.former !== entry.value) text = removeItem(text, entry.at, entry.former);
    const needed = entry.value && !listAt(text, entry.at).includes(entry.value);
    return needed ? setAt(text, [...entry.at, -1], entry.value) : text;
  }
  if (entry.kind === "statusline") {
    const found = { at: ["statusLine"], handler: valueAt(text, ["statusLine"]) };
    if (isOurs(found.handler, "statusline", program)) return repoint(text, found, entry.handler);
    return entry.wanted && !found.handler ? setAt(text, found.at, entry.handler) : text;
  }
  const found = handlersOf(text, entry.event)
    .find(({ handler }) => callsHook(handler, entry.hook, program));
  if (!found) return setAt(text, ["hooks", entry.event, -1], { hooks: [entry.handler] });
  return isOurs(found.handler, entry.hook, program) ? repoint(text, found, entry.handler) : text;
}

function take(text: string, entry: SettingsEntry, program: string[]): string {
  if (entry.kind === "item") return removeItem(text, entry.at, entry.former ?? entry.value);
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

function editing(
  step: typeof add,
): (text: string, file: SettingsFile, program: string[]) => string {
  return (text, file, program) => {
    const bom = text[0] === "\ufeff" ? text[0] : "";
    const json = text.trim() ? text.slice(bom.length) : "{}\n";
    check(json, file);
    const edited = file.entries.reduce((rest, entry) => step(rest, entry, program), json);
    return edited === json ? text : bom + edited;
  };
}

/** The settings with our entries in them, once. All else stays. */
export const wireSettings = editing(add);

/** The settings without our entries. */
export const unwireSettings = editing(take);
