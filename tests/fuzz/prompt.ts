import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { isNegated } from "../../lib/routing/negation.ts";
import { prose, typedText } from "../../lib/routing/typed_text.ts";
import { splitWords } from "../../lib/routing/words.ts";
import { redact } from "../../lib/text/secrets.ts";

const PIECES = [
  "```",
  "`",
  "~~~",
  '<pasted_content id="a">',
  '</pasted_content id="a">',
  "<hook_context>",
  "\n",
  " ",
  "    ",
  "not the ",
  "says: ",
  "ERROR ",
  "http://",
  "/",
  '"',
  "{",
  ";",
  "旅行",
  "😀",
  "é",
  "don't ",
  "1:1",
  "password=",
  "-",
  "a",
  "A",
];
const piece = fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: "binary", maxLength: 8 }));
const run = fc.tuple(piece, fc.constantFrom(1, 1, 1, 1, 2, 50, 3000)).map(([text, times]) =>
  text.repeat(times)
);

/** No text crashes or stalls the cleaning, and a typed first line always survives it. */
export const property = fc.property(fc.array(run, { maxLength: 12 }), (runs) => {
  const rest = runs.join("");
  const typed = typedText(`Ask Zorblat today\n${rest}`, 4000);
  assert(typed.length <= 8001);
  const words = splitWords(prose(typed));
  assertEquals(words.slice(0, 2).map(({ text }) => text), ["ask", "zorblat"]);
  assertEquals(isNegated(words, 1, 2), false);
  for (let at = 0; at < words.length; at += 97) isNegated(words, at, at + 1);
  assert(redact(typed).startsWith("Ask Zorblat"));
  typedText(rest, 4000);
});
