// Most prompts need neither of these, so each is a bundle of its own.

export function loadBrief(): Promise<typeof import("./brief.js")> {
  return import("./brief.js");
}

export function loadShortener(): Promise<typeof import("./shorten.js")> {
  return import("./shorten.js");
}
