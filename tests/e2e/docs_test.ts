import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { copyFolder, PROGRAM, ROOT, test, WINDOWS } from "../support/world.ts";

const pages = [
  "README.md",
  ...[...Deno.readDirSync(join(ROOT, "docs"))].map(({ name }) => `docs/${name}`),
];

for (const page of pages.filter((path) => path.endsWith(".md"))) {
  const blocks = [...Deno.readTextFileSync(join(ROOT, page)).matchAll(/```sh\n([^]*?)```/g)].map((
    found,
  ) => found[1])
    // `.ci/run` runs the tasks, of which this test is a part.
    .filter((block) => !block.includes(" task "));
  if (!blocks.length) continue;
  test(`the commands in ${page} run`, async (world) => {
    copyFolder(join(ROOT, "examples", "vault"), world.vault);
    const launcher = join(world.folder("bin"), "ctxhook");
    Deno.writeTextFileSync(
      launcher,
      `#!/bin/sh\nexec ${PROGRAM.map((word) => `'${word}'`).join(" ")} "$@"\n`,
      { mode: 0o755 },
    );
    const env = {
      ...world.env,
      PATH: `${world.root}/bin:${world.env.PATH}`,
      CTXHOOK_LAUNCHER: launcher,
    };
    const { code, stderr } = await new Deno.Command("sh", {
      args: ["-ec", blocks.join("")],
      cwd: world.vault,
      env,
      clearEnv: true,
      stdin: "null",
    }).output();
    assertEquals(code, 0, new TextDecoder().decode(stderr));
  }, { ignore: WINDOWS });
}
