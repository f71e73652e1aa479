import type { Invocation } from "../call/invocation.ts";
import { takeCheckpoint } from "../journal/checkpoint.ts";
import { forgetInjected } from "../journal/delivered.ts";
import { isInside } from "../platform/paths.ts";
import { learnFromTurn } from "../routing/route.ts";
import { type HookCall, runHook } from "./run_hook.ts";

async function answer({ ctx, host, event }: HookCall): Promise<void> {
  const { journal, catalog, places: { vault } } = ctx;
  if (event.dropsContext) forgetInjected(journal);
  const [path, format] = [event.transcript, host.transcript];
  const ended = !!event.ended;
  const edited = await takeCheckpoint(ctx, {
    ended,
    busy: event.busy,
    cut: event.cut,
    reply: event.lastReply,
    transcript: path && format ? { path, format } : undefined,
  });
  const inVault = edited.filter((file) => vault && isInside(vault, file));
  const mayTeach = ended || inVault.length > 0 || journal.get("handedOff").length > 0;
  if (!catalog.size || !mayTeach) return;
  // The checkpoint matters more than what follows, and the host may not wait for both.
  journal.save();
  await learnFromTurn(ctx, inVault, ended);
}

export function run(call: Invocation): Promise<void> {
  return runHook(call, {
    name: "checkpoint",
    // Git tells which files a shell command changed.
    grants: ({ transcript }) => ({ read: transcript ? [transcript] : [], run: true }),
    answer,
  });
}
