import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { renderBlock, renderRepeat } from "../../lib/inject/project/block.ts";
import { BLOCK_END } from "../../lib/text/frames.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const MEASURES = [(text) => text.length, (text) => new TextEncoder().encode(text).length];
const text = fc.tuple(fc.constantFrom("word ", "語", "😀", `\n${BLOCK_END}\n`), fc.nat(1500)).map((
  [piece, times],
) => piece.repeat(times));

Deno.test("a block fits its room, closes once, and accounts for every note", async () => {
  const notes = fc.array(
    fc.record({
      text: fc.option(text, { nil: undefined }),
      digest: fc.option(fc.constant(() => "- open"), { nil: undefined }),
      secondary: fc.boolean(),
    }),
    { maxLength: 400, size: "max" },
  );
  await fc.assert(
    fc.property(
      notes,
      text,
      fc.integer({ min: 600, max: 10_000 }),
      fc.constantFrom(...MEASURES),
      async (notes, name, room, measure) => {
        const entries = notes.map((note, at) => ({
          ...note,
          heading: `n${at}.md`,
          listing: `n${at}.md`,
        }));
        const block = await renderBlock(
          {
            head: [`Matched: ${name}`],
            news: [],
            notes: entries,
            lists: [["Newest:", ...entries.map((_, at) => `  - new${at}.txt`)]],
            tail: [name, "end"],
            overflow: (more) => `${more} more`,
          },
          room,
          measure,
        );
        assert(measure(block) <= room, `${measure(block)} > ${room}`);
        assertEquals(block.indexOf(BLOCK_END), block.length - BLOCK_END.length);
        const named = new Set(block.match(/n\d+\.md/g)).size;
        assert(named + Number(block.match(/(\d+) more/)?.[1] ?? 0) >= notes.length);
      },
    ),
    { ...SEEDED, numRuns: 150 },
  );
});

Deno.test("a repeat is one line under 400 characters", async () => {
  await fc.assert(
    fc.property(
      fc.string({ maxLength: 500, size: "max" }),
      fc.array(fc.string({ maxLength: 300 }), { maxLength: 99 }),
      (names, paths) => {
        assert(renderRepeat(names, paths).length < 400);
      },
    ),
    SEEDED,
  );
});
