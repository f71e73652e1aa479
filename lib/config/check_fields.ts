import { refusePath } from "../notes/file.ts";
import type { Problem } from "../platform/failure.ts";
import { oneLine } from "../text/format.ts";
import { isObject, type Json } from "../text/json.ts";
import { suggest } from "../text/nearest.ts";
import type { ConfigFields, ConfigProblem, Field } from "./fields.ts";
import { type KeyPath, lineFinder } from "./parse_jsonc.ts";

/** Takes note of a mistake in the value at a path. */
export type Complain = (at: KeyPath, problem: Problem) => void;

/** The code for a value that cannot be used at all. The other mistakes leave a mapping usable. */
export const WRONG_VALUE = "config-wrong-value";

const MAX_PROBLEMS = 20;

/** Keys that people use for remarks, and that editors add. */
const IGNORED_KEY = /^(?:[$_]|\/\/|comment$|description$|version$)/;

/** Gathers the first few complaints about a file, each with its line. */
export function collectProblems(
  text: string,
  file: string,
  most = MAX_PROBLEMS,
): { problems: ConfigProblem[]; complain: Complain } {
  const problems: ConfigProblem[] = [];
  const lineOf = lineFinder(text);
  const complain: Complain = (at, { code, message, fix }) => {
    if (problems.length === most) return;
    const key = at.findLast((part) => typeof part === "string");
    problems.push({ code, message: `${file}:${lineOf(at)}: ${oneLine(message)}`, fix, key });
  };
  return { problems, complain };
}

/** The object's values for these fields, with the default for each that is missing or wrong. */
export function checkFields(
  given: Json,
  fields: ConfigFields,
  at: KeyPath,
  complain: Complain,
): Json {
  for (const key of Object.keys(given)) {
    if (Object.hasOwn(fields, key) || IGNORED_KEY.test(key)) continue;
    complain([...at, key], {
      code: "config-unknown-key",
      message: `unknown key "${key}".`,
      fix: suggest(key, Object.keys(fields), "Remove it."),
    });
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
    const message = `"${at.at(-1)}" must be ${wanted}.`;
    complain(at, { code: WRONG_VALUE, message, fix: "Change its value." });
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
      complain(at, {
        code: "config-out-of-range",
        message: `"${at.at(-1)}" must be from ${field.min} to ${field.max}. Using ${allowed}.`,
        fix: "Change its value.",
      });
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
  if (texts.some((item) => item.includes("\ufffd"))) {
    const message = `"${at.at(-1)}" has a character that is not UTF-8.`;
    complain(at, { code: "config-encoding", message, fix: "Save the file as UTF-8." });
  }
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
  complain(at, {
    code: "config-path-refused",
    message: `"${at.at(-1)}" names ${given}, which is ${refusal}, so it is refused.`,
    fix: "Use a relative path inside the folder.",
  });
  return [];
}
