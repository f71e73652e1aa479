import { diskRoots } from "./sandbox.ts";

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

const ENGINE_FLAGS = [
  // Gives regular expressions the "l" flag, which runs users' patterns in linear time.
  "--enable-experimental-regexp-engine",
  // A hook runs most of what it loads, once. Compiling it in one pass is cheaper than function by
  // function, and lets Deno 2 cache all of it.
  "--no-lazy",
  // These two passes cost more than they save in code that runs once.
  "--no-ignition-reo",
  "--no-regexp-peephole-optimization",
  // So does turning a regular expression into machine code on its second use.
  "--regexp-tier-up-ticks=200",
];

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
    `--v8-flags=${ENGINE_FLAGS.join(",")}`,
  ];
}
