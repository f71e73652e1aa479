import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import * as fc from "fast-check";
import { openTable, storeTable } from "../../lib/index/table.ts";
import { test } from "../support/world.ts";

Deno.test("a table finds exactly its keys and their prefixes", async () => {
  const key = fc.string({
    unit: fc.constantFrom("a", "b", " ", "#", "旅"),
    minLength: 1,
    maxLength: 4,
  });
  await fc.assert(
    fc.property(fc.uniqueArray(key, { maxLength: 40, size: "max" }), key, (keys, wanted) => {
      // Long values spread even a few keys over several blocks.
      const value = (key) => [key.repeat(600)];
      const table = storeTable(undefined, "", keys.map((key) => [key, value(key)]));
      const expected = keys.includes(wanted)
        ? value(wanted)
        : keys.some((key) => key.startsWith(wanted))
        ? null
        : undefined;
      assertEquals(table.find(wanted), expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a stored table opens only with its stamp", ({ state }) => {
  const path = join(state, "a.cache");
  storeTable(path, "one", [["key", { a: 1 }]]).file.close();
  assertEquals(openTable(path, "two"), undefined);
  const table = openTable(path, "one");
  assertEquals(table.find("key"), { a: 1 });
  table.file.close();
});
