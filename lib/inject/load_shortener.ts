import { loadBundle } from "../platform/sandbox.ts";

/** The Markdown parser is slow to load and most notes fit whole, so this is a bundle of its own. */
export function loadShortener(): Promise<typeof import("./shorten.js")> {
  return loadBundle(import.meta.resolve("./shorten.js"));
}
