import { join } from "@std/path";
import type { Context } from "../journal/context.ts";
import { pathForAgent } from "../notes/file.ts";
import { oneLine } from "../text/format.ts";

/** A vault path as the agent must give it to its tools. */
export function agentPath({ cwd, places }: Context, path: string): string {
  return cwd === places.vault ? oneLine(path) : pathForAgent(cwd, join(places.vault!, path));
}
