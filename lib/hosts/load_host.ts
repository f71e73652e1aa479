import { host as claude } from "./claude/protocol.ts";
import type { Host, HostName } from "./host.ts";

export async function loadHost(name: HostName): Promise<Host> {
  if (name === "codex") return (await import("./codex/protocol.ts")).host;
  if (name === "gemini") return (await import("./gemini/protocol.ts")).host;
  return name === "openclaw" ? (await import("./openclaw/protocol.ts")).host : claude;
}
