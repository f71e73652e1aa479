// The edits that commands make to a config. Each takes the text and returns the new text.

import { Failure, isFailure, reason } from "../platform/failure.ts";
import { decodeUtf8, realPath } from "../platform/files.ts";
import { rewriteFile } from "../platform/write.ts";
import { oneLine } from "../text/format.ts";
import { isObject } from "../text/json.ts";
import { removeMember, setAt, valueAt, wrapInObject } from "./edit_json.ts";
import type { KeyPath } from "./parse_jsonc.ts";
import { readConfig, readConfigText } from "./read_config.ts";

function isBareList(text: string): boolean {
  return Array.isArray(valueAt(text, []));
}

function mappingsPath(text: string): KeyPath {
  return isBareList(text) ? [] : ["mappings"];
}

/** The items of a list. As in reading, a single value stands for a list of one. */
function itemsAt(text: string, at: KeyPath): unknown[] {
  return [valueAt(text, at) ?? []].flat();
}

function mappingPath(text: string, id: string): KeyPath | undefined {
  const list = mappingsPath(text);
  const index = itemsAt(text, list).findIndex((mapping) =>
    isObject(mapping) && oneLine(String(mapping.id)).toLowerCase() === id.toLowerCase()
  );
  return index < 0 ? undefined : [...list, index];
}

function addItem(text: string, at: KeyPath, item: string): string {
  const items = itemsAt(text, at);
  if (items.map(String).includes(item)) return text;
  const isList = Array.isArray(valueAt(text, at));
  return isList ? setAt(text, [...at, -1], item) : setAt(text, at, [...items, item]);
}

function removeItem(text: string, at: KeyPath, item: string): string {
  const index = itemsAt(text, at).map(String).indexOf(item);
  if (index < 0) return text;
  const isList = Array.isArray(valueAt(text, at));
  return isList ? removeMember(text, [...at, index]) : setAt(text, at, []);
}

export function addMapping(text: string, mapping: object): string {
  return setAt(text, [...mappingsPath(text), -1], mapping);
}

/** Adds an item to a list of a mapping, once. A project that has no mapping gets one. */
export function addToMapping(text: string, id: string, key: string, item: string): string {
  const at = mappingPath(text, id);
  return at ? addItem(text, [...at, key], item) : addMapping(text, { id, [key]: [item] });
}

/** Sets a key of a project's mapping. A project that has no mapping gets one. */
export function setInMapping(
  text: string,
  { id, path }: { id: string; path: string | null },
  key: string,
  value: unknown,
): string {
  const at = mappingPath(text, id);
  return at ? setAt(text, [...at, key], value) : addMapping(text, { id, path, [key]: value });
}

export function removeFromMapping(text: string, id: string, key: string, item: string): string {
  const at = mappingPath(text, id);
  return at ? removeItem(text, [...at, key], item) : text;
}

/** Adds an item to a top-level list, once. A bare list of mappings becomes an object for it. */
export function addToSetting(text: string, key: string, item: string): string {
  return addItem(isBareList(text) ? wrapInObject(text, "mappings") : text, [key], item);
}

export function removeFromSetting(text: string, key: string, item: string): string {
  return removeItem(text, [key], item);
}

/** Applies edits to a config file. Refuses a file that it cannot parse, before or after. */
export async function editConfigFile(
  file: string,
  stateRoot: string,
  edit: (text: string) => string,
): Promise<{ before: string; after: string }> {
  const refuse = (why: string, fix: string): Failure =>
    new Failure({ code: "config-not-edited", message: `Cannot edit ${file}: ${why}`, fix });
  let [before, after] = ["", ""];
  await rewriteFile(realPath(file) ?? file, stateRoot, () => {
    const { broken, problems } = readConfig(file);
    if (broken) throw new Failure(problems[0]!);
    // A lenient decoder would write the bytes of another encoding back as replacement characters.
    const text = decodeUtf8(Deno.readFileSync(file));
    if (text === undefined) throw refuse("it is not UTF-8 text.", "Save it as UTF-8.");
    [before, after] = [text, edit(text)];
    const edited = readConfigText(after, file);
    if (edited.broken || edited.problems.length > problems.length) {
      throw refuse(
        `the result would be wrong. ${edited.problems.at(-1)!.message}`,
        "Edit it by hand.",
      );
    }
    return after === before ? undefined : after;
  }).catch((error) => {
    throw isFailure(error)
      ? error
      : refuse(`${reason(error)}.`, "Make it writable, or run this in a terminal.");
  });
  return { before, after };
}
