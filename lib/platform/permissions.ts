import { diskRoots } from "./sandbox.ts";

/** Every variable that ctxhook can read. The runtime refuses all others. */
export const VARIABLES = [
  "CTXHOOK_VAULT",
  "CTXHOOK_STATE_DIR",
  "CTXHOOK_SESSION",
  "CTXHOOK_HOST",
  "CTXHOOK_NOW",
  "CTXHOOK_LAUNCHER",
  "CTXHOOK_DEBUG",
  "CLAUDE_PROJECT_DIR",
  "CLAUDE_CODE_SESSION_ID",
  "CLAUDE_CODE_SESSION_ATTENDED",
  "CLAUDE_CONFIG_DIR",
  "CLAUDE_PID",
  "SANDBOX_RUNTIME",
  "CODEX_HOME",
  "CODEX_SESSION_ID",
  "GEMINI_CLI",
  "GEMINI_CLI_HOME",
  "GEMINI_PROJECT_DIR",
  "GEMINI_SESSION_ID",
  "OPENCLAW_CONFIG_PATH",
  "OPENCLAW_STATE_DIR",
  "GIT_CONFIG_GLOBAL",
  "HOME",
  "USERPROFILE",
  "LOCALAPPDATA",
  "SYSTEMROOT",
  "XDG_CONFIG_HOME",
  "XDG_STATE_HOME",
  "PATH",
  "COLUMNS",
  "NO_COLOR",
] as const;

export type Variable = typeof VARIABLES[number];

/** Gives regular expressions the "l" flag, which runs users' patterns in linear time. */
const LINEAR_REGEXP = "--enable-experimental-regexp-engine";

/**
 * By default the runtime may import code from a few public hosts, and `--deny-import` alone leaves
 * that grant standing. Naming a host replaces it, and a name under .invalid never resolves.
 */
export const NO_IMPORTS = ["--deny-import", "--allow-import=none.invalid"];

/** The flags of every build and of the end-to-end tests. There is no network grant. */
export function runtimeFlags(os: string): string[] {
  const roots = diskRoots(os).join(",");
  return [
    "--quiet",
    "--no-config",
    "--no-lock",
    "--no-prompt",
    "--no-remote",
    "--no-npm",
    ...NO_IMPORTS,
    `--allow-read=${roots}`,
    `--allow-write=${roots}`,
    `--allow-run=git,${os === "windows" ? "tasklist" : "ps"}`,
    `--allow-env=${VARIABLES.join(",")}`,
    "--unstable-fs",
    `--v8-flags=${LINEAR_REGEXP}`,
  ];
}
