import { join } from "@std/path";

type Stored = "corrections.jsonl" | "examples.jsonl" | "model.cache";

export function learnedFolder(state: string): string {
  return join(state, "learned");
}

export function learnedFile(state: string, name: Stored): string {
  return join(learnedFolder(state), name);
}

export function logFile(state: string): string {
  return join(state, "routing-log.jsonl");
}
