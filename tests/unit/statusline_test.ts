import { assert } from "@std/assert";
import * as fc from "fast-check";
import { renderStatus } from "../../lib/inject/statusline.ts";
import { width } from "../../lib/text/width.ts";

Deno.test("the statusline fits any width", async () => {
  const part = fc.option(fc.string({ unit: fc.constantFrom("a", "語", "😀"), maxLength: 40 }), {
    nil: undefined,
  });
  const status = fc.record({
    folder: part,
    project: part,
    branch: part,
    context: part,
    model: part,
  });
  await fc.assert(
    fc.property(status, fc.nat(120), (status, columns) => {
      assert(width(renderStatus(status, columns, (_, text) => text)) <= columns);
    }),
    { seed: 1, numRuns: 300 },
  );
});
