const PLAIN = /^[\w@%+=:./-]+$/;

/** One word for sh, or on Windows for both Git Bash and PowerShell. */
export function quote(word: string, windows = false): string {
  if (PLAIN.test(word)) return word;
  // The two shells escape an apostrophe differently, but agree on double quotes around one.
  if (windows && !/[$`"\\]/.test(word)) return `"${word}"`;
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A command line that runs these words and nothing else. */
export function shellLine([program, ...args]: string[], windows = false): string {
  // Git Bash eats backslashes, and PowerShell takes a line that opens with a quote for a string.
  const first = windows
    ? program!.split(/[\\/]/).map((part) => part && quote(part, true)).join("/")
    : quote(program!);
  return [first, ...args.map((arg) => quote(arg, windows))].join(" ");
}
