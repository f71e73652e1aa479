import { within } from "./deadline.ts";
import { attempt } from "./files.ts";
import { readVariable, type Variable } from "./sandbox.ts";

export type Outcome = { code: number; out: string; err: string } | "missing" | "too slow";

const INHERITED: Variable[] = [
  "PATH",
  "HOME",
  "USERPROFILE",
  "XDG_CONFIG_HOME",
  "GIT_CONFIG_GLOBAL",
  "SYSTEMROOT",
];

/** Starts a program at once, with a bare environment, and kills it after `ms`. */
export async function runProgram(
  program: string,
  args: string[],
  ms: number,
  variables: Record<string, string> = {},
): Promise<Outcome> {
  const env = { ...variables };
  for (const name of INHERITED) {
    const value = readVariable(name);
    if (value) env[name] = value;
  }
  const streams = { stdin: "null", stdout: "piped", stderr: "piped" } as const;
  const child = attempt(() =>
    new Deno.Command(program, { args, env, clearEnv: true, ...streams }).spawn()
  );
  if (!child) return "missing";
  const result = await within(ms, child.output());
  if (!result) {
    attempt(() => child.kill("SIGKILL"));
    return "too slow";
  }
  const decoder = new TextDecoder();
  return {
    code: result.code,
    out: decoder.decode(result.stdout),
    err: decoder.decode(result.stderr),
  };
}

/** Reads `ps -o pid=,stat=,etime=`. A zombie has died, although it is still listed. */
export function parsePs(out: string, now: number): Map<number, number> {
  const rows = out.matchAll(/^ *(\d+) +[^Z ]\S* +(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+)/gm);
  return new Map([...rows].map(([, pid, days = 0, hours = 0, minutes, seconds]) => [
    +pid!,
    now - (((+days * 24 + +hours) * 60 + +minutes!) * 60 + +seconds!) * 1000,
  ]));
}

/** Reads `tasklist /fo csv`, which does not say when a process began. */
export function parseTasklist(out: string): Map<number, number> {
  // Wine's tasklist writes UTF-16.
  const rows = out.replaceAll("\0", "").matchAll(/^"[^"\n]*","(\d+)"/gm);
  return new Map([...rows].map(([, pid]) => [+pid!, 0]));
}

/** When each of these processes began, if it still runs; undefined if the system cannot tell. */
export async function runningSince(
  pids: number[],
  ms: number,
): Promise<Map<number, number> | undefined> {
  const windows = Deno.build.os === "windows";
  // This process is in the list too, so that an empty answer cannot pass for "all have died".
  const columns = ["-o", "pid=", "-o", "stat=", "-o", "etime="];
  const result = windows
    ? await runProgram("tasklist", ["/fo", "csv", "/nh"], ms)
    : await runProgram("ps", [...columns, "-p", [Deno.pid, ...pids].join()], ms);
  if (typeof result === "string") return undefined;
  const running = windows ? parseTasklist(result.out) : parsePs(result.out, Date.now());
  return running.has(Deno.pid) ? running : undefined;
}
