import { assert } from "@std/assert";
import * as fc from "fast-check";
import { BLOCK_END, BLOCK_START, escapeFrames } from "../../lib/text/frames.ts";
import { soup } from "./soup.ts";

const FRAMES = [
  ...[BLOCK_START, BLOCK_END, "--- END HANDOFF ---", "--- END CONTEXT ---"],
  ...["<system-reminder>", "</system-reminder>", "</hook_context>"],
];
const PIECES = [
  ...FRAMES,
  ...["=== ", " ===", "--- ", " ---", "END ", "PROJECT ", "CONTEXT", " DETECTED", "HANDOFF"],
  ...["<", "/", "system-reminder>", " ", "\n", "\r", "\0", "\x1b", "\x1b[0m", "\u200b", "\u202e"],
  ...["\u{e0041}", "\xa0", "Е", "é", "İ", "語", "😀", "a"],
];

/** Nothing that reads as a frame or steers a terminal is left, whatever stands around it. */
export const property = fc.property(soup(PIECES, 12), (text) => {
  const defused = escapeFrames(text);
  const seen = defused.replaceAll("\u200b", "").replaceAll("\xa0", " ");
  for (const frame of FRAMES) assert(!seen.includes(frame), `left: ${frame}`);
  assert(!/[\0-\b\v-\x1f\x7f-\x9f]/.test(defused), "a control character was left");
  assert(defused.isWellFormed(), "half a character");
});
