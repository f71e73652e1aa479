/** An error stops ctxhook from doing a job; a warning makes it do one worse. */
export interface Finding {
  check: string;
  level: "ok" | "note" | "warning" | "error";
  message: string;
  /** Lines after the first are for the user to copy. */
  fix?: string;
}

export function fine(check: string, message: string): Finding {
  return { check, level: "ok", message };
}

/** The first few of a list that may be long. */
export function some(items: string[]): string {
  const more = items.length > 6 ? ` and ${items.length - 6} more` : "";
  return items.slice(0, 6).join(", ") + more;
}

/** Our messages end with a sentence that says what helps. */
export function splitFix(problem: string): { message: string; fix: string } {
  const [, message = problem, fix = "Mend that."] = problem.match(/^(.*\.) ([A-Z].*)/) ?? [];
  return { message, fix };
}
