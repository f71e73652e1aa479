/** Something that went wrong, in the user's terms. Code decides by `code`, never by the text. */
export interface Problem {
  /** A stable name, such as "vault-missing". */
  code: string;
  /** What failed and why, as a full sentence. */
  message: string;
  /** What helps, as a full sentence. */
  fix: string;
}

/** A problem that ends the command. */
export class Failure extends Error implements Problem {
  override readonly name = "Failure";
  readonly code: string;
  readonly fix: string;

  constructor({ code, message, fix }: Problem) {
    super(message);
    this.code = code;
    this.fix = fix;
  }
}

/** Each bundle has its own copy of the class, so `instanceof` cannot tell. */
export function isFailure(error: unknown, code?: string): error is Failure {
  return error instanceof Error && error.name === "Failure" &&
    (code === undefined || (error as Failure).code === code);
}

/** Anything thrown, as a problem. What is not a `Failure` has the code "unexpected". */
export function problemOf(error: unknown): Problem {
  if (isFailure(error)) return { code: error.code, message: error.message, fix: error.fix };
  return {
    code: "unexpected",
    message: reason(error).replace(/\.?$/, "."),
    fix: "Set CTXHOOK_DEBUG=1 to see where it happened.",
  };
}

/** The message and the fix, as the user reads them. */
export function describeProblem({ message, fix }: Problem): string {
  return fix ? `${message} ${fix}` : message;
}

/** Anything thrown, on one line and without the runtime's syscall details. */
export function reason(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return (isFailure(error) ? describeProblem(error) : message.replace(/ \(os error \d+\).*/s, ""))
    .replace(/\s*\n\s*/g, " ");
}
