import { shellLine } from "../../lib/hosts/shell_line.ts";
import { PROGRAM } from "./world.ts";

/** Writes a script that starts the program under test. */
export function writeLauncher(path) {
  const script = `#!/bin/sh\nCTXHOOK_LAUNCHER="$0" exec ${shellLine(PROGRAM)} "$@"\n`;
  Deno.writeTextFileSync(path, script, { mode: 0o755 });
}
