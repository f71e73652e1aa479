import { Failure } from "../platform/failure.ts";
import { completionScript, SHELLS } from "./completion_scripts.ts";
import type { Invocation } from "./invocation.ts";
import { openShell } from "./open_shell.ts";

export async function run(call: Invocation): Promise<void> {
  const { io, operands, flags } = call;
  if (flags.projects) {
    const { catalog, shared } = await openShell(call);
    const ids = shared ?? catalog.projects().map(({ id }) => id);
    return io.out(ids.map((id) => `${id}\n`).join(""));
  }
  const shell = SHELLS.find((name) => name === operands.join(" ").toLowerCase());
  if (!shell) {
    throw new Failure(`Cannot print completions: name one shell of ${SHELLS.join(", ")}.`);
  }
  io.out(completionScript(shell));
}
