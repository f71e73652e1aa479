import { COMMON } from "../command_hooks.ts";
import type { Host } from "../host.ts";
import { format } from "./transcript.ts";

export const host: Host = {
  ...COMMON,
  name: "codex",
  cap: 10_000,
  measure: (text) => new TextEncoder().encode(text).length,
  skillPrefix: "$",
  transcript: format,
  ownsShell: (env) => env("CODEX_SESSION_ID") !== undefined,
  sandboxFix: (folder) =>
    `Approve running this outside the sandbox, or start Codex with --add-dir "${folder}".`,
  sessionId: (env) => env("CODEX_SESSION_ID"),
};
