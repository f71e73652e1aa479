import { shellLine } from "../../lib/hosts/shell_line.ts";
import { PROGRAM } from "./world.ts";

/** Writes a script that starts the program under test. */
export function writeLauncher(path) {
  Deno.writeTextFileSync(path, `#!/bin/sh\nexec ${shellLine(PROGRAM)} "$@"\n`, { mode: 0o755 });
}
