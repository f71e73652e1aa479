import type { TranscriptFormat } from "../checkpoint/read_transcript.ts";
import { takeCheckpoint } from "../checkpoint/take_checkpoint.ts";
import { format as claude } from "../hosts/claude/transcript.ts";
import type { HostName } from "../hosts/host.ts";
import { isInside } from "../platform/paths.ts";
import { HANDED_OFF } from "../session/last_worked.ts";
import { type HookCall, runHook } from "./hook.ts";
import type { Invocation } from "./invocation.ts";

async function formatOf(host: HostName): Promise<TranscriptFormat | undefined> {
  if (host === "codex") return (await import("../hosts/codex/transcript.ts")).format;
  if (host === "gemini") return (await import("../hosts/gemini/transcript.ts")).format;
  return host === "claude" ? claude : undefined;
}

async function answer({ scene, host, event }: HookCall): Promise<void> {
  const [path, format] = [event.transcript, await formatOf(host.name)];
  const edited = takeCheckpoint(scene, {
    ended: event.moment === "end",
    reply: event.lastReply,
    transcript: path && format ? { path, format } : undefined,
  });
  const { session, config, places: { vault } } = scene;
  const inVault = edited.filter((file) => vault && isInside(vault, file));
  if (
    !config.size || !inVault.length && !session.get(HANDED_OFF).length && event.moment !== "end"
  ) return;
  // The checkpoint matters more than what follows, and the host may not wait for both.
  await session.save();
  await (await import("../learning/after_turn.ts")).learnFromTurn(
    scene,
    inVault,
    event.moment === "end",
  );
}

export function run(call: Invocation): Promise<void> {
  return runHook(call, {
    name: "checkpoint",
    grants: ({ transcript }) => ({ read: transcript ? [transcript] : [] }),
    answer,
  });
}
