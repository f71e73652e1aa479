import { attempt } from "./files.ts";

/** Every variable that ctxhook can read. The runtime refuses all others. */
export const VARIABLES = [
  "CTXHOOK_VAULT",
  "CTXHOOK_STATE_DIR",
  "CTXHOOK_SESSION",
  "CTXHOOK_HOST",
  "CTXHOOK_NOW",
  "CTXHOOK_LAUNCHER",
  "CTXHOOK_DEBUG",
  "CTXHOOK_SLOWNESS",
  "CLAUDE_PROJECT_DIR",
  "CLAUDE_CODE_SESSION_ID",
  "CLAUDE_CODE_SESSION_ATTENDED",
  "CLAUDE_CONFIG_DIR",
  "CLAUDE_PID",
  "SANDBOX_RUNTIME",
  "CODEX_HOME",
  "CODEX_SESSION_ID",
  "CODEX_THREAD_ID",
  "GEMINI_CLI",
  "GEMINI_CLI_HOME",
  "GEMINI_PROJECT_DIR",
  "GEMINI_SESSION_ID",
  "OPENCLAW_CONFIG_PATH",
  "OPENCLAW_CLI",
  "OPENCLAW_HOME",
  "OPENCLAW_PROFILE",
  "OPENCLAW_SHELL",
  "OPENCLAW_STATE_DIR",
  "GIT_CONFIG_COUNT",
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

/** How many of git's numbered settings can be read too. Each name needs a grant of its own. */
export const GIT_SETTINGS = 16;

function gitVariables(): string[] {
  return Array.from(
    { length: GIT_SETTINGS },
    (_, at) => [`GIT_CONFIG_KEY_${at}`, `GIT_CONFIG_VALUE_${at}`],
  ).flat();
}

export type Variable = typeof VARIABLES[number];

/** Gives regular expressions the "l" flag, which runs users' patterns in linear time. */
const LINEAR_REGEXP = "--enable-experimental-regexp-engine";

/**
 * By default the runtime may import code from a few public hosts, and `--deny-import` alone leaves
 * that grant standing. Naming a host replaces it, and a name under .invalid never resolves.
 */
export const NO_IMPORTS = ["--deny-import", "--allow-import=none.invalid"];

/**
 * The code cache is written before a module runs, so it has only what is compiled at once. With no
 * cache, compiling everything is the slower way. No function runs often enough for a second tier.
 */
const FOR_CACHE = ["--no-lazy", "--no-sparkplug"];

/** The flags of every build and of the end-to-end tests. There is no network grant. */
export function runtimeFlags(os: string, hasCodeCache = true): string[] {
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
    `--allow-env=${[...VARIABLES, ...gitVariables()].join(",")}`,
    "--unstable-fs",
    `--v8-flags=${[LINEAR_REGEXP, ...hasCodeCache ? FOR_CACHE : []].join()}`,
  ];
}

/** The grants that a process starts with, and gives up once it knows its folders. */
export function diskRoots(os: string): string[] {
  return os === "windows" ? [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((drive) => `${drive}:\\`) : ["/"];
}

export interface Grants {
  read: string[];
  /** Each of these is readable too. */
  write: string[];
  /** Keeps the right to run git and ps, which the sandbox cannot confine. */
  run?: boolean;
}

/**
 * Narrows the process to the given absolute paths, for good. Deno does not resolve symlinks when
 * it checks, so callers pass real paths and check the real path of each note that they read.
 */
export function confine({ read, write, run }: Grants): void {
  const roots = diskRoots(Deno.build.os);
  narrow("read", [PROGRAM_FOLDER, ...read, ...write], roots);
  narrow("write", write, roots);
  if (!run) Deno.permissions.revokeSync({ name: "run" });
}

function narrow(name: "read" | "write", paths: string[], roots: string[]): void {
  for (const path of new Set(paths)) Deno.permissions.requestSync({ name, path });
  for (const path of roots) Deno.permissions.revokeSync({ name, path });
}

/** The folder of the program's own files. The sandbox must leave it readable. */
export const PROGRAM_FOLDER: string = import.meta.dirname!;

/**
 * Loads one of the bundles that `deno.json` lists. Deno reads every file that a literal `import()`
 * names before it runs anything, which would cost each hook several milliseconds.
 */
export function loadBundle<Exports>(url: string): Promise<Exports> {
  return import(url);
}

/** A variable's value. Hooks that an earlier release wired may lack the grant for a newer one. */
export function readVariable(name: string): string | undefined {
  return attempt(() => Deno.env.get(name)) || undefined;
}
