import { Failure } from "../platform/failure.ts";
import { completionScript, SHELLS } from "./completion_scripts.ts";
import type { Invocation } from "./invocation.ts";
import { openShell } from "./open_shell.ts";

export async function run(call: Invocation): Promise<void> {
  const { io, operands, flags } = call;
  if (flags.projects) {
    const { catalog, policy } = await openShell(call);
    const projects = catalog.projects().filter((project) => policy.mayLoad(project, "chosen"));
    return io.out(projects.map(({ id }) => `${id}\n`).join(""));
  }
  const shell = SHELLS.find((name) => name === operands.join(" ").toLowerCase());
  if (!shell) {
    throw new Failure({
      code: "usage",
      message: "Cannot print completions.",
      fix: `Name one shell of ${SHELLS.join(", ")}.`,
    });
  }
  io.out(completionScript(shell));
}
