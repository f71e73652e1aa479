import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { rewriteFile } from "../../lib/platform/write.ts";
import { test } from "../support/world.ts";

test("a rename that is refused for a moment is tried again", async (world) => {
  world.write({ "a.md": "old" });
  const { renameSync } = Deno;
  let refusals = 2;
  Deno.renameSync = (from, to) => {
    if (refusals-- > 0) throw new Deno.errors.PermissionDenied("Access is denied.");
    renameSync(from, to);
  };
  try {
    await rewriteFile(join(world.vault, "a.md"), world.state, () => "new");
  } finally {
    Deno.renameSync = renameSync;
  }
  assertEquals([world.read("a.md"), refusals], ["new", -1]);
});
