import type { Problem } from "../../platform/failure.ts";

/** An error stops ctxhook from doing a job; a warning makes it do one worse. */
export interface Finding {
  check: string;
  level: "ok" | "note" | "warning" | "error";
  /** The code of the problem, where another part of the program found it. */
  code?: string;
  message: string;
  /** Lines after the first are for the user to copy. */
  fix?: string;
  /** All the files that it is about, where the message names only a few. */
  paths?: string[];
}

export function fine(check: string, message: string): Finding {
  return { check, level: "ok", message };
}

export function findingOf(check: string, level: Finding["level"], problem: Problem): Finding {
  return { check, level, code: problem.code, message: problem.message, fix: problem.fix };
}
