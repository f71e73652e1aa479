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
