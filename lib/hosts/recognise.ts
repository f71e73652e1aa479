import { basename, resolve } from "@std/path";
import { readText, stat } from "../platform/files.ts";
import { expandHome } from "../platform/paths.ts";
import { isObject } from "../text/json.ts";
import type { HookName } from "./host.ts";
import type { Site } from "./wiring.ts";

/** A handler's command and arguments as one line. */
export function commandOf(handler: unknown): string {
  if (!isObject(handler) || typeof handler.command !== "string") return "";
  return [handler.command, ...Array.isArray(handler.args) ? handler.args : []].join(" ");
}

/** What comes before and after the call of this hook, if the handler makes one. */
function around(handler: unknown, hook: HookName, program: string[]): string[] | undefined {
  const line = commandOf(handler).replace(/["']/g, "");
  for (const name of ["ctxhook", "ctxhook.exe", "ctxhook.js", basename(program.at(-1)!)]) {
    const call = `${name} ${hook}`;
    const at = line.lastIndexOf(call);
    if (at >= 0 && !/[\w-]/.test(line[at - 1] ?? "")) {
      return [line.slice(0, at), line.slice(at + call.length)];
    }
  }
}

/** Whether the handler runs this hook of ctxhook's, in any way. */
export function callsHook(handler: unknown, hook: HookName, program: string[]): boolean {
  return around(handler, hook, program) !== undefined;
}

/** Whether it does so as `init` writes it, from any path, with nothing of the user's added. */
export function isOurs(handler: unknown, hook: HookName, program: string[]): boolean {
  const rest = around(handler, hook, program)?.[1];
  const unquoted = isObject(handler) && !handler.args
    ? commandOf(handler).replace(/\\'|'[^']*'|"[^"]*"/g, "").replace(/ \|\| exit 1$/, "")
    : "";
  return rest !== undefined && /^(?: --host \w+)?(?: \|\| exit 1)?$/.test(rest) &&
    !/^\w+=|^env |[|;&`(]/.test(unquoted);
}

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
