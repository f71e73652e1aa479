import { host as claude } from "./claude/protocol.ts";
import { host as codex } from "./codex/protocol.ts";
import { host as gemini } from "./gemini/protocol.ts";
import type { Host, HostName } from "./host.ts";
import { host as openclaw } from "./openclaw/protocol.ts";

export const HOSTS: Record<HostName, Host> = { claude, codex, gemini, openclaw };
