import { PROGRAM_FOLDER } from "./bundles.ts";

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
