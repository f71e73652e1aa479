/** Every variable that ctxhook can read. The runtime refuses all others. */
export const VARIABLES = [
  "CTXHOOK_VAULT",
  "CTXHOOK_STATE_DIR",
  "CTXHOOK_SESSION",
  "CTXHOOK_HOST",
  "CTXHOOK_NOW",
  "CTXHOOK_LAUNCHER",
  "CLAUDE_PROJECT_DIR",
  "CLAUDE_CODE_SESSION_ID",
  "CLAUDE_CODE_SESSION_ATTENDED",
  "CLAUDE_CONFIG_DIR",
  "CLAUDE_PID",
  "CODEX_HOME",
  "CODEX_SESSION_ID",
  "GEMINI_CLI",
  "GEMINI_CLI_HOME",
  "GEMINI_PROJECT_DIR",
  "GEMINI_SESSION_ID",
  "OPENCLAW_CONFIG_PATH",
  "OPENCLAW_STATE_DIR",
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

/** The grants that a process starts with, and gives up once it knows its folders. */
export function diskRoots(os: string): string[] {
  return os === "windows" ? [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((drive) => `${drive}:\\`) : ["/"];
}

/** The flags of every build and of the end-to-end tests. There is no network grant. */
export function runtimeFlags(os: string): string[] {
  const roots = diskRoots(os).join(",");
  return [
    "--quiet",
    "--no-config",
    "--no-lock",
    "--no-prompt",
    `--allow-read=${roots}`,
    `--allow-write=${roots}`,
    `--allow-run=git,${os === "windows" ? "tasklist" : "ps"}`,
    `--allow-env=${VARIABLES.join(",")}`,
    "--unstable-fs",
    "--v8-flags=--enable-experimental-regexp-engine",
  ];
}
