import { isObject, type Json } from "../platform/stdin.ts";
import { suggest } from "../text/nearest.ts";
import { refusePath } from "../vault/read_note.ts";
import type { ConfigFields, Field } from "./fields.ts";

export type KeyPath = (string | number)[];

/** `wrong` is a value that cannot be used; an unknown key or a refused path is only left out. */
export type Complain = (at: KeyPath, message: string, wrong?: boolean) => void;

/** The object's values for these fields, with the default for each that is missing or wrong. */
export function checkFields(
  given: Json,
  fields: ConfigFields,
  at: KeyPath,
  complain: Complain,
): Json {
  for (const key of Object.keys(given)) {
    if (Object.hasOwn(fields, key) || /^(?:[$_]|\/\/|comment$|description$|version$)/.test(key)) {
      continue;
    }
    complain(
      [...at, key],
      `unknown key "${key}". ${suggest(key, Object.keys(fields), "Remove it.")}`,
    );
  }
  const checked: Json = {};
  for (const key in fields) {
    checked[key] = checkValue(given[key], fields[key]!, [...at, key], complain);
  }
  return checked;
}

function checkValue(value: unknown, field: Field, at: KeyPath, complain: Complain): unknown {
  const absent = value === undefined || value === null;
  const wrong = (wanted: string): unknown => {
    complain(at, `"${at.at(-1)}" must be ${wanted}.`, true);
    return checkValue(undefined, field, at, complain);
  };
  if (field.type === "object") {
    if (!absent && !isObject(value)) return wrong("an object, in { }");
    return checkFields(absent ? {} : value, field.fields, at, complain);
  }
  if (absent) return field.default;
  if (field.type === "boolean") {
    const word = String(value).toLowerCase();
    return word === "true" || word === "false" ? word === "true" : wrong("true or false");
  }
  if (field.type === "number") {
    const amount = typeof value === "string" && value.trim() ? Number(value) : value;
    if (typeof amount !== "number" || Number.isNaN(amount)) return wrong("a number");
    const allowed = Math.min(field.max, Math.max(field.min, amount));
    if (allowed !== amount) {
      complain(at, `"${at.at(-1)}" must be from ${field.min} to ${field.max}. Using ${allowed}.`);
    }
    return allowed;
  }
  const many = field.type.endsWith("s");
  const items: unknown[] = many && Array.isArray(value) ? value : [value];
  // A long id written as a number has already lost digits.
  if (!items.every((item) => typeof item === "string" || Number.isSafeInteger(item))) {
    return wrong(many ? 'a list of quoted strings, such as ["a", "b"]' : "a quoted string");
  }
  let texts = items.map(String);
  if (field.choices) {
    const choices = field.choices;
    texts = texts.map((item) => item.trim().toLowerCase());
    if (!texts.every((item) => choices.includes(item))) {
      return wrong(`one of ${choices.join(", ")}`);
    }
  }
  if (field.type.startsWith("path")) {
    texts = texts.filter((path) => path.trim()).flatMap((path) => checkPath(path, at, complain));
  }
  return many ? texts.filter((item) => item.trim()) : texts[0] ?? field.default;
}

function checkPath(given: string, at: KeyPath, complain: Complain): string[] {
  const path = given.trim().replaceAll("\\", "/");
  const refusal = refusePath(path);
  if (!refusal) return [path.split("/").filter((part) => part && part !== ".").join("/")];
  complain(
    at,
    `"${
      at.at(-1)
    }" names ${given}, which is ${refusal}, so it is refused. Use a relative path inside the folder.`,
  );
  return [];
}
