import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { isNegated } from "../../lib/routing/negation.ts";
import { needles, runnablePattern } from "../../lib/routing/table/pattern_parts.ts";
import { prose } from "../../lib/routing/typed_text.ts";
import { splitWords } from "../../lib/routing/words.ts";
import { rarity, UNLISTED } from "../../lib/text/english/rarity.ts";
import { property } from "../fuzz/prompt.ts";

const SEEDED = { seed: 1, numRuns: 300 };

Deno.test("cleaning a prompt survives any text", async () =>
  await fc.assert(property, { ...SEEDED, numRuns: 60 }));

Deno.test("negation needs the speaker to turn away from the subject", () => {
  const negated = (text) => {
    const words = splitWords(text);
    const at = words.findIndex((word) => word.text === "zorb");
    return isNegated(words, at, at + 1);
  };
  const away = [
    "not the zorb, the blog",
    "this isn't about zorb",
    "forget zorb",
    "zorb can wait",
    "not the blog or the zorb",
    "skip zorb, do the blog",
    "the blog instead of zorb",
    "no zorb today",
  ];
  const about = [
    "don't forget the zorb",
    "I can't stop thinking about zorb",
    "leave the zorb intro as is and fix the outro",
    "I have not sent the zorb",
    "why is zorb not working",
    "should I skip the zorb",
    "not sure about the zorb",
    "no, zorb",
    "is there enough zorb",
    "I have no zorb plan",
    "I haven't worked enough on the zorb",
  ];
  assertEquals(away.filter((text) => !negated(text)), []);
  assertEquals(about.filter(negated), []);
});

Deno.test("sentences that only look like code are kept, and code is not", () => {
  const sentences = [
    'for the blog, what\'s better than "Slow Queries"',
    "if the draft is ready (it should be)",
    "I mean: not the blog",
    "# Blog plan",
    `"a" ${"and so on ".repeat(9)}"b"`,
  ];
  for (const sentence of sentences) assertEquals(prose(sentence), sentence);
  const code = [
    "for (const blog of blogs) {",
    "let blog = 1",
    "from blog import views",
    "def blog(x):",
    "  send(blog);",
  ];
  for (const line of code) assertEquals(prose(line), ";");
});

Deno.test("the dictionary ranks common, inflected, rare and unknown words", () => {
  assertEquals(["house", "houses", "walking"].map(rarity), [1, 1, 1]);
  assert(rarity("itinerary") > 2 && rarity("itinerary") < UNLISTED);
  assertEquals(["zorblat", "housx", "hous"].map(rarity), [UNLISTED, UNLISTED, UNLISTED]);
});

Deno.test("a rewritten pattern matches the same text, and only text with one of its needles", async () => {
  const { pattern } = fc.letrec((tie) => ({
    atom: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom("a", "b", "ab", ".", "[ab]", "\\.", "\\w", "\\x61"),
      fc.tuple(fc.constantFrom("(", "(?:"), tie("pattern")).map(([open, inner]) =>
        `${open}${inner})`
      ),
    ),
    part: fc.oneof(
      fc.tuple(tie("atom"), fc.constantFrom("", "", "", "?", "+", "*?", "{2}", "{0,20}")).map((
        pair,
      ) => pair.join("")),
      fc.constantFrom("\\b", "^", "(?=a)", "(?!ab)"),
    ),
    pattern: fc.array(fc.array(tie("part"), { minLength: 1, maxLength: 3 }), {
      minLength: 1,
      maxLength: 2,
    })
      .map((branches) => branches.map((parts) => parts.join("")).join("|")),
  }));
  const text = fc.string({ unit: fc.constantFrom("a", "b", ".", " "), maxLength: 5 });
  await fc.assert(
    fc.property(pattern, text, (source, text) => {
      const matches = new RegExp(source).test(text);
      const runnable = runnablePattern(source);
      assertEquals(new RegExp(runnable).test(text), matches);
      const needed = needles(runnable);
      assert(!matches || !needed.length || needed.some((needle) => text.includes(needle)));
    }),
    { ...SEEDED, numRuns: 2000 },
  );
  assertEquals(needles("(write|draft).*?(newsletter|dev notes)"), ["newsletter", "dev notes"]);
});
