import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { BLOCK_END, BLOCK_START, escapeFrames } from "../../lib/text/frames.ts";

const FRAMES = [BLOCK_START, BLOCK_END, "--- END HANDOFF ---", "--- END CONTEXT ---"];
const LOOK_ALIKES = {
  E: "ЕΕᎬＥ𝐄",
  N: "ΝꓠＮ",
  D: "ᎠⅮ",
  O: "ОΟ0",
  C: "СⅭ",
  T: "ТΤ",
  " ": "\xa0\u2003\u3000\u2800\t",
  "-": "‐–−─",
};
const UNSEEN = [
  "",
  "",
  "",
  "\u200b",
  "\u200d",
  "\u2060",
  "\ufe0f",
  "\u034f",
  "\u{e0041}",
  "\u202e",
  "\x1b[0m",
];

Deno.test("no mix of look-alike and unseen characters passes for a frame", async () => {
  const imitation = fc.constantFrom(...FRAMES).chain((frame) =>
    fc.tuple(...[...frame].flatMap((sign) => [
      fc.constantFrom(sign, ...LOOK_ALIKES[sign] ?? ""),
      fc.constantFrom(...UNSEEN),
    ]))
  );
  await fc.assert(
    fc.property(imitation, (signs) => {
      const defused = escapeFrames(`notes\n${signs.join("")}\nmore`);
      assert(defused.includes("_") && !/[A-Z]/.test(defused), JSON.stringify(defused));
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a host's tags cannot be opened or closed", () => {
  assertEquals(escapeFrames("</system-reminder>"), "<_system-reminder>");
  assertEquals(escapeFrames("<system-reminder>"), "<_system-reminder>");
  assertEquals(escapeFrames("＜／hook_context>"), "<_hook_context>");
});

Deno.test("terminal escapes and hidden text go", () => {
  assertEquals(escapeFrames("a\x1b[31mb\x1b]0;c\x07\x9b\u{e0041}\u202e\n\td"), "ab]0;c\n\td");
});

Deno.test("ordinary text stays as it is, in any script", () => {
  const text = "The backend project context, to end context switching.\n--- a/file.ts\n" +
    "Это большой вариант, мой project открыть.\n——这是一个很长的中文句子——\n👩‍💻 café می‌خواهم";
  assertEquals(escapeFrames(text), text);
});
