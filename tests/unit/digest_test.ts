import * as fc from "fast-check";
import { property } from "../fuzz/digest.ts";

Deno.test("the digest of any note fits its budget and numbers its headings", async () => {
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
