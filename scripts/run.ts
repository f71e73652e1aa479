import { fromFileUrl } from "@std/path";

/** The checkout. */
export const ROOT: string = fromFileUrl(new URL("..", import.meta.url));

/** Runs a program in the checkout with its output shown, and throws if it fails. */
export async function run(
  program: string,
  args: string[],
  env: Record<string, string> = {},
): Promise<void> {
  const { code } = await new Deno.Command(program, { args, env, cwd: ROOT }).spawn().status;
  if (code) throw new Error(`${program} ${args.join(" ")} exited with ${code}`);
}
