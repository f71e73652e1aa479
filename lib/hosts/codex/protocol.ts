import { COMMON } from "../command_hooks.ts";
import type { Host } from "../host.ts";

export const host: Host = {
  ...COMMON,
  name: "codex",
  cap: 10_000,
  measure: (text) => new TextEncoder().encode(text).length,
  skillPrefix: "$",
  sessionId: (env) => env("CODEX_SESSION_ID"),
};
