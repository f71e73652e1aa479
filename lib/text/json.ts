export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The object that the text holds, or undefined if it holds anything else. */
export function parseObject(text: string): Json | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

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
