import { isObject, type Json } from "../text/json.ts";

/** A transcript is an internal format, so any field may hold anything. */
export function objectOf(value: unknown): Json {
  return isObject(value) ? value : {};
}

export function objectsIn(value: unknown): Json[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** The text of a message, whether that is a string or a list of parts. */
export function textIn(content: unknown): string {
  if (typeof content === "string") return content.trim();
  return objectsIn(content).map(({ text }) => typeof text === "string" ? text : "").join("\n")
    .trim();
}
