import { join } from "@std/path";
import type { Context } from "../session/context.ts";
import { oneLine } from "../text/printable.ts";
import { pathForAgent } from "../vault/read_note.ts";

/** A vault path as the agent must give it to its tools. */
export function agentPath({ cwd, places }: Pick<Context, "cwd" | "places">, path: string): string {
  return cwd === places.vault ? oneLine(path) : pathForAgent(cwd, join(places.vault!, path));
}
