import { wire as claude } from "./claude/wiring.ts";
import { wire as codex } from "./codex/wiring.ts";
import { wire as gemini } from "./gemini/wiring.ts";
import type { HostName } from "./host.ts";
import { wire as openclaw } from "./openclaw/wiring.ts";
import type { Site, Wiring } from "./wiring.ts";

const WIRINGS = { claude, codex, gemini, openclaw };

export function wiringOf(host: HostName, site: Site): Wiring {
  return WIRINGS[host](site);
}

/** OpenClaw has no settings for one folder. */
export function wiresFolders(host: HostName): boolean {
  return host !== "openclaw";
}
