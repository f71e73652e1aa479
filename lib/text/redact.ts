import { SECRET_RULES } from "./secret_rules.ts";

export const REDACTED = "[redacted]";

/** Where each secret starts and ends, in order. Two may overlap. */
function findSecrets(text: string): [number, number][] {
  const lower = text.toLowerCase();
  const found: [number, number][] = [];
  for (const { cues, pattern, accepts } of SECRET_RULES) {
    if (!cues.some((cue) => lower.includes(cue))) continue;
    for (const { 0: whole, 1: label = "", index } of text.matchAll(pattern())) {
      const [start, end] = [index + label.length, index + whole.length];
      const before = text.slice(Math.max(0, index - 20), index);
      const value = text.slice(start, Math.min(end, start + 500));
      const after = text.slice(end, end + 40).split("\n", 1)[0]!;
      if (accepts?.({ before, label, value, after }) ?? true) found.push([start, end]);
    }
  }
  return found.sort((a, b) => a[0] - b[0]);
}

/** The text with its tokens, keys and passwords replaced. Prose, hashes and ids stay. */
export function redact(text: string): string {
  let [masked, at] = ["", 0];
  for (const [start, end] of findSecrets(text)) {
    if (start > at || !masked) masked += text.slice(at, start) + REDACTED;
    at = Math.max(at, end);
  }
  return masked + text.slice(at);
}

/** The numbers of the lines on which `redact` would mask something, from 1. */
export function secretLines(text: string): number[] {
  let [line, at] = [1, 0];
  const lines = findSecrets(text).map(([start]) => {
    line += text.slice(at, start).split("\n").length - 1;
    at = start;
    return line;
  });
  return [...new Set(lines)];
}
