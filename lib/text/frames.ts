export const BRIEF_START = "Session context";
export const BLOCK_START = "=== PROJECT CONTEXT DETECTED ===";
export const BLOCK_END = "=== END PROJECT CONTEXT ===";

const FRAMES =
  /END[ \t]{1,9}(?:PROJECT[ \t]{1,9})?CONTEXT(?=[ \t]{0,9}[-=]{2})|END PROJECT CONTEXT|END HANDOFF(?=[ \t]{0,9}--)|PROJECT CONTEXT DETECTED|PREVIOUS SESSION CONTEXT \(|Current Todos \(from|<\/(?:system-reminder|hook_context)/gi;

/** Others' text, changed just enough that it cannot open or close our frames, or the host's. */
export function defuse(text: string): string {
  return text.replace(FRAMES, (found) => found.replace(/[ \t/]+/g, "_").toLowerCase());
}
