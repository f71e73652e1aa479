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

// Reads a shell command that an agent wrote, if it is one plain call of ctxhook and nothing else.
// It knows a small part of two shells' grammars. So what runs is never the agent's own text, but
// a line that `commandLine` writes again from the words that were checked.

export interface AgentCommand {
  /** The program, as the agent spelled it. */
  program: string;
  args: string[];
  /** The text of its here-document or here-string. */
  input?: string;
}

/** PowerShell 5.1 would otherwise pipe each letter outside ASCII as "?". */
export const UTF8_PIPE = "$OutputEncoding = [Text.UTF8Encoding]::new($false)";

/** A word is made of plain characters, quoted text that expands nothing, and escaped quotes. */
const WORD = /[ \t]+((?:[\p{L}\p{M}\p{N}_%+=:,./-]|'[^']*'|"[^"$`\\]*"|\\')+)/guy;
const QUOTED = /'([^']*)'|"([^"]*)"|\\(')/g;
/** PowerShell has other rules for these, and 5.1 does not pass them to a program intact. */
const POWERSHELL_SPECIAL = /['"\\\u2018-\u201e]/;

function splitHereDocument(command: string): [line: string, input?: string] {
  const [line = "", ...rest] = command.split("\n");
  const opening = line.match(/ <<[ \t]*(['"])(\w+)\1[ \t]*$/);
  if (!opening || !rest.length || rest.indexOf(opening[2]!) !== rest.length - 1) return [command];
  return [line.slice(0, opening.index), [...rest.slice(0, -1), ""].join("\n")];
}

function splitHereString(command: string): [line: string, input?: string] {
  const lines = command.split(/\r?\n/);
  if (lines[0] === UTF8_PIPE) lines.shift();
  const end = lines.findIndex((line) => line.startsWith("'@"));
  if (lines[0] !== "@'" || end !== lines.length - 1) return [command];
  return [lines[end]!.replace(/^'@ *\| */, ""), `${lines.slice(1, -1).join("\n")}\n`];
}

/** `spellings` are the ways to write the program. Anything compound or expanded gives undefined. */
export function readAgentCommand(
  command: string,
  spellings: string[],
  powerShell: boolean,
): AgentCommand | undefined {
  const [line, input] = (powerShell ? splitHereString : splitHereDocument)(command.trim());
  const program = spellings.find((spelling) => line.startsWith(`${spelling} `));
  if (!program) return undefined;
  const rest = line.slice(program.length).replace(/ 2>&1$/, "").trimEnd();
  const words = [...rest.matchAll(WORD)];
  if (words.map(([whole]) => whole).join("") !== rest) return undefined;
  const args = words.map(([, word]) => word!.replace(QUOTED, "$1$2$3"));
  if (powerShell && args.some((arg) => POWERSHELL_SPECIAL.test(arg))) return undefined;
  return { program, args, input };
}

/** A line that passes exactly these arguments, which came from `readAgentCommand`. */
export function commandLine(program: string, args: string[], powerShell: boolean): string {
  return [program, ...args.map((arg) => powerShell ? `'${arg}'` : quote(arg))].join(" ");
}
