import { assertNotMatch, assertStringIncludes } from "@std/assert";
import { notices } from "../../scripts/notices.ts";

Deno.test("the release's notices cover Deno, the libraries and what they bring", () => {
  const text = notices();
  for (
    const part of [
      "the Deno authors",
      "==== markdown-it ",
      "==== entities ",
      "==== porter2 ",
      "Kevin Atkinson",
    ]
  ) assertStringIncludes(text, part);
  assertNotMatch(text, /fast-check/);
});
