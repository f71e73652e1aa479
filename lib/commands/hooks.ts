import * as checkpoint from "./checkpoint.ts";
import type { Command, Invocation } from "./invocation.ts";
import * as prompt from "./prompt.ts";
import * as sessionStart from "./session_start.ts";

export { parseLine } from "./parse_line.ts";

const COMMANDS: Record<string, Command> = { prompt, "session-start": sessionStart, checkpoint };

export async function runHookCommand(call: Invocation): Promise<void> {
  await COMMANDS[call.command]!.run(call);
}
