import { basename } from "@std/path";
import { isObject } from "../text/json.ts";
import type { HookName } from "./host.ts";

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
