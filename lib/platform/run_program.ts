import { within } from "./deadline.ts";
import { attempt } from "./files.ts";
import type { Variable } from "./permissions.ts";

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
    const value = Deno.env.get(name);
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
