import { basename } from "@std/path";
import type { Invocation } from "../call/invocation.ts";
import { readToolCall } from "../hosts/claude/tool_call.ts";
import { loadBundle } from "../platform/sandbox.ts";
import { readPayload } from "../platform/stdin.ts";

const PAYLOAD_MS = 400;

function mayBeOurs(command = ""): boolean {
  // A release can be given any name.
  return command.includes("ctxhook") || command.includes(basename(Deno.execPath()));
}

/**
 * Answers Claude Code when it is about to ask the user, read a note or run ctxhook. The host also
 * sends any command that its filter cannot parse, and waits, so those are let go at once.
 */
export async function run(call: Invocation): Promise<void> {
  const payload = await readPayload(call.io, PAYLOAD_MS).catch(() => {});
  const tool = payload && readToolCall(payload);
  if (!tool?.file && !mayBeOurs(tool?.command)) return;
  const { judgeCall } = await loadBundle<typeof import("./judge_call.js")>(
    import.meta.resolve("./judge_call.js"),
  );
  await judgeCall(call, payload!);
}
