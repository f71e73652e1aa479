import type { Command, Invocation } from "../call/invocation.ts";
import { USAGE } from "../call/usage.ts";
import { Failure } from "../platform/failure.ts";
import * as completions from "./completions.ts";
import * as apply from "./ctx_apply.ts";
import * as doctor from "./doctor.ts";
import * as help from "./help.ts";
import * as init from "./init.ts";
import * as log from "./log.ts";
import * as map from "./map.ts";
import * as route from "./route.ts";
import * as status from "./status.ts";
import * as tune from "./tune.ts";
import * as uninstall from "./uninstall.ts";

const COMMANDS = new Map<string, Command>(
  Object.entries({
    ctx: apply,
    map,
    status,
    log,
    route,
    tune,
    init,
    uninstall,
    doctor,
    completions,
  }),
);

/** Runs a command that a person or an agent typed, and returns its exit code. */
export async function run(call: Invocation): Promise<number> {
  const wantsHelp = call.flags.help || call.flags.version;
  const command = wantsHelp ? undefined : COMMANDS.get(call.command);
  if (!wantsHelp && Object.hasOwn(USAGE, call.command) && call.mistake) {
    throw new Failure(call.mistake);
  }
  return await (command ?? help).run(call) ?? 0;
}
