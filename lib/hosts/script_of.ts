import { resolve } from "@std/path";
import { readText, stat } from "../platform/files.ts";
import { expandHome } from "../platform/paths.ts";
import type { Site } from "./wiring.ts";

const MAX_SCRIPT_BYTES = 200_000;

/** The script that a command runs, or else the command itself. */
export function scriptOf(command: string, { home, folder }: Site): { name: string; text: string } {
  const words = command.replace(/\$\{?HOME\}?/g, home)
    .replace(/\$\{?CLAUDE_PROJECT_DIR\}?/g, folder ?? ".")
    .match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  for (const word of words) {
    const name = resolve(folder ?? home, expandHome(word.replace(/["']/g, ""), home));
    const text = (stat(name)?.size ?? Infinity) < MAX_SCRIPT_BYTES && readText(name);
    if (text && !text.includes("\0")) return { name, text };
  }
  return { name: "its command", text: command };
}
