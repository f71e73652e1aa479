// A new host is a folder beside this file, and an entry in each of the two lists below. They are
// apart so that the hooks' bundles can leave the wirings out.
import type { Env } from "../platform/io.ts";
import { host as claude } from "./claude/protocol.ts";
import { wire as wireClaude } from "./claude/wiring.ts";
import { host as codex } from "./codex/protocol.ts";
import { wire as wireCodex } from "./codex/wiring.ts";
import { host as gemini } from "./gemini/protocol.ts";
import { wire as wireGemini } from "./gemini/wiring.ts";
import { host as openclaw } from "./openclaw/protocol.ts";
import { wire as wireOpenclaw } from "./openclaw/wiring.ts";
import type { Site, Wiring } from "./wiring.ts";

/** How each host talks to the hooks. */
export const HOSTS = { claude, codex, gemini, openclaw };

/** What `init` writes for each host. */
export const WIRINGS: Record<HostName, (site: Site) => Wiring> = {
  claude: wireClaude,
  codex: wireCodex,
  gemini: wireGemini,
  openclaw: wireOpenclaw,
};

export type HostName = keyof typeof HOSTS;

export const HOST_NAMES = Object.keys(HOSTS) as HostName[];

/** The host whose agent runs this shell command. A person's terminal counts as the default's. */
export function hostAround(env: Env): HostName {
  const owners = HOST_NAMES.filter((name) => HOSTS[name].ownsShell(env));
  // Where one host runs another, the output may still end up in a chat.
  return HOST_NAMES.find((name) => name === env("CTXHOOK_HOST")) ??
    owners.find((name) => HOSTS[name].chatIds) ?? owners[0] ?? "claude";
}

/** Whether a shell with these variables is the user's own, and not any agent's. */
export function isUsersShell(env: Env): boolean {
  return !env("CTXHOOK_SESSION") &&
    !Object.values(HOSTS).some((host) => host.ownsShell(env) || host.pid(env));
}
