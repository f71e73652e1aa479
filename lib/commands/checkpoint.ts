import type { TranscriptFormat } from "../session/checkpoint/read_transcript.ts";
import { takeCheckpoint } from "../session/checkpoint/take_checkpoint.ts";
import { format as claude } from "../hosts/claude/transcript.ts";
import type { HostName } from "../hosts/host.ts";
import { isInside } from "../platform/paths.ts";
import { type HookCall, runHook } from "./run_hook.ts";
import type { Invocation } from "./invocation.ts";
import { format as codex } from "../hosts/codex/transcript.ts";
import { format as gemini } from "../hosts/gemini/transcript.ts";
import { learnFromTurn } from "../routing/learning/after_turn.ts";

const FORMATS: Partial<Record<HostName, TranscriptFormat>> = { claude, codex, gemini };

async function answer({ ctx, host, event }: HookCall): Promise<void> {
  const [path, format] = [event.transcript, FORMATS[host.name]];
  const edited = await takeCheckpoint(ctx, {
    ended: event.moment === "end",
    reply: event.lastReply,
    transcript: path && format ? { path, format } : undefined,
  });
  const { session, catalog, places: { vault } } = ctx;
  const inVault = edited.filter((file) => vault && isInside(vault, file));
  if (
    !catalog.size || !inVault.length && !session.get("handedOff").length && event.moment !== "end"
  ) return;
  // The checkpoint matters more than what follows, and the host may not wait for both.
  await session.save();
  await learnFromTurn(
    ctx,
    inVault,
    event.moment === "end",
  );
}

export function run(call: Invocation): Promise<void> {
  return runHook(call, {
    name: "checkpoint",
    grants: ({ transcript }) => ({ read: transcript ? [transcript] : [], run: true }),
    answer,
  });
}
