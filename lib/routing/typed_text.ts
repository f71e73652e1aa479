import { BLOCK_END, BLOCK_START } from "../text/frames.ts";

/** Text that hosts, and ctxhook itself, wrap around what no human typed. */
const WRAPPED = [
  ["<pasted_content", "</pasted_content"],
  ["<hook_context>", "</hook_context"],
  ["<system-reminder>", "</system-reminder"],
  ["<ide_selection>", "</ide_selection"],
  ["<ide_opened_file>", "</ide_opened_file"],
  [BLOCK_START, BLOCK_END],
  ["--- PREVIOUS SESSION CONTEXT", "--- END CONTEXT ---"],
  ["--- Current Todos (from", "\n---"],
  ["# Session Context (", "*Context generated:"],
  ["```", "```"],
  ["~~~", "~~~"],
] as const;

/** How the plain-text messages begin that a host writes in the user's place. */
const HOST_MESSAGES = [
  "<task-notification>",
  "This session is being continued from a previous conversation",
  "Caveat: The messages below were generated",
  "[Request interrupted by user",
  "Base directory for this skill:",
  "Another language model started to solve this problem",
];

function isFromHost(text: string): boolean {
  return HOST_MESSAGES.some((start) => text.startsWith(start)) ||
    /^[A-Z]\w{2,20}(?::\S{1,60})? hook (?:feedback|(?:blocking )?error):/.test(text) ||
    text.endsWith(">") && /^<[a-z]+[-_][\w-]+[^>]{0,200}>/.test(text);
}

function without(text: string, open: string, close: string): string {
  let kept = "";
  let at = 0;
  for (let start; (start = text.indexOf(open, at)) >= 0;) {
    kept += `${text.slice(at, start)}\n`;
    const end = text.indexOf(close, start + open.length);
    if (end < 0) return kept;
    at = end + close.length;
    // A closing tag can carry attributes.
    if (close[0] === "<") at += text.slice(at, at + 80).indexOf(">") + 1;
  }
  return kept + text.slice(at);
}

/**
 * What the human typed, without pasted and fenced blocks, cut to `endChars` at each end. Undefined for
 * a host's message, and for `/ctx` and `/handoff`, whose arguments never route.
 */
export function typedText(prompt: string, endChars: number): string | undefined {
  let text = prompt;
  for (const [open, close] of WRAPPED) text = without(text, open, close);
  text = text.trim();
  if (isFromHost(text)) return undefined;
  const head = text.slice(0, 60);
  if ("/$".includes(head[0] ?? "x") && /^[/$](?:[\w-]+:)?(?:ctx|handoff)(?:\s|$)/i.test(head)) {
    return undefined;
  }
  return text.length > 2 * endChars ? `${text.slice(0, endChars)}\n${text.slice(-endChars)}` : text;
}

/** A whole line that a program printed. */
const OUTPUT_LINE =
  /^\s*(?:>|[$%] \w|at \S+ ?\(?\S*:\d|File "|Traceback|@@|[+-]{3} |diff --git|\[?\d{4}-\d\d-\d\d[T ]\d\d:|\[?\d\d:\d\d:\d\d|npm (?:ERR|WARN|error)|Project context already given)/;

/** A whole line of code. Most keywords of a language begin English sentences too, so shape counts. */
const CODE_LINE =
  /^\s*(?:\/\/|[{}\]]|"[^"]{1,60}": |(?:if|for|while) ?\(|(?:export )?(?:const|let|var) [\w{}[\], ]{1,80}[=:] |(?:def|fn|func|function) \w+\(|class [A-Z]\w*[:({]|from [\w.]+ import |import (?:[\w.]+$|.{1,200} from ["']))|^(?: {4}|\t)(?![ \t]*(?:[-*]|\d+\.) )|(?:[)\]"'\d];|\{)\s*$/;

/** Where a program's words begin in the middle of a line. They run to its end. */
const MACHINE_START =
  /\b(?:ERROR|WARN(?:ING)?|FATAL|DEBUG|INFO|FAIL(?:ED)?)\b(?=[:\] ]+[^a-z]|:)|\b(?:[A-Z]\w{0,40}(?:Error|Exception)|[Ee]rror(?:\[\w+\]| \w{0,4}\d+)?|[Ww]arning|fatal|panic|E(?:[A-Z]{0,9}(?:ENT|CES|SED|OUT|USE))):|\b(?:SELECT|INSERT INTO|DELETE FROM|(?:CREATE|ALTER|DROP) TABLE|UPDATE \w+ SET) |\b(?:GET|POST|PUT|PATCH|DELETE) \/|\b\d{4}-\d\d-\d\dT\d\d:|<[a-z][\w-]*(?: [\w-]+=|>)|\{ ?"|(?<=\b(?:says?|prints?|throws?|returns?|output|errors?|logs?|fail(?:s|ed|ing) with|getting|got(?: this)?|this mean)\??): (?=.{0,200}?(?:[=(\[/"]|\b(?:not|cannot|failed|invalid|unknown|missing|unable|denied)\b))/;

const QUOTED = /`[^`\n]{0,300}`|"[^"\n]{0,400}"/g;

/** A path or a URL in backticks may name a project, as may a short quotation. */
function ownWords(quoted: string): string {
  if (quoted[0] === '"') return quoted.length < 60 || quoted.endsWith('.md"') ? quoted : " , ";
  return /^`[^:]*(?:\/|\.md`)|^`\w+:\/\/\S+$/.test(quoted) ? quoted : " , ";
}

function proseOf(line: string): string {
  if (OUTPUT_LINE.test(line) || CODE_LINE.test(line)) return ";";
  const start = line.search(MACHINE_START);
  return start < 0 ? line : `${line.slice(0, start)};`;
}

/** The typed text without its code, logs and long quotations. */
export function prose(typed: string): string {
  // Most prompts are one plain line, and need not pay for compiling the patterns.
  if (!/[\n`"<>{};:=]|[A-Z]{3} |^[$#%]|\bimport /.test(typed)) return typed;
  return typed.replace(QUOTED, ownWords).split("\n").map(proseOf).join("\n");
}
