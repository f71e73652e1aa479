import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { dirname, join } from "@std/path";
import { yamlText } from "../../lib/handoff/line_edits.ts";
import { findRepository } from "../../lib/platform/git.ts";
import { tipsOf } from "../../lib/platform/refs.ts";
import { CLIENTS } from "../../scripts/clients.ts";
import { test } from "../support/world.ts";

for (const format of ["sha1", "sha256"]) {
  test(`a reftable repository is read as git reads it (${format})`, async (world) => {
    world.env.PATH = `${dirname((await CLIENTS.git())[0])}:${world.env.PATH}`;
    const git = (...args) => world.git(world.vault, ...args);
    git("init", "--ref-format=reftable", `--object-format=${format}`);
    git("commit", "--allow-empty", "-m", "First");
    const id = git("rev-parse", "HEAD");
    // These fill several blocks.
    const names = Array.from({ length: 300 }, (_, n) => `topic/${n}-é`);
    for (const name of names) git("branch", name);
    git("pack-refs");
    git("branch", "-D", names[7]);
    const repository = findRepository([world.vault]);
    assertEquals(names.filter((name) => tipsOf(repository, name)[0] !== id), [names[7]]);

    await world.run(["handoff", "--next", "Ship"]);
    assertStringIncludes(world.read("HANDOFF.md"), `branch: main\ncommit: ${yamlText(id)}`);
    const cwd = join(world.root, "tree");
    git("worktree", "add", "-b", "red", cwd);
    await world.run(["handoff", "--next", "Fix the tests"], { cwd });
    assertMatch((await world.start("startup", { cwd })).context, /this branch red[^]*Fix[^]*Ship/);
  });
}
