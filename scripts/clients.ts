import { join } from "@std/path";
import { listFolder } from "../lib/platform/files.ts";
import { condaPackage, npmPackage } from "./cache.ts";

async function claude(): Promise<string[]> {
  const scope = join(await npmPackage("@anthropic-ai/claude-code@2.1.358"), "@anthropic-ai");
  // The package for this platform holds the binary, so that no install script has to run.
  const native = listFolder(scope).find(({ name }) => name.startsWith("claude-code-"));
  return [join(scope, native!.name, "claude")];
}

async function onNode(spec: string, name: string): Promise<string[]> {
  const node = join(await condaPackage("nodejs=26.10.0"), "node");
  return [node, join(await npmPackage(spec, "--loglevel=error"), ".bin", name)];
}

async function fromConda(spec: string, name: string): Promise<string[]> {
  return [join(await condaPackage(spec), name)];
}

/** The pinned programs that tests drive. Each is installed once, and gives the words that start it. */
export const CLIENTS = {
  claude,
  codex: (): Promise<string[]> => onNode("@openai/codex@0.177.4", "codex"),
  gemini: (): Promise<string[]> => onNode("@google/gemini-cli@0.72.0", "gemini"),
  openclaw: (): Promise<string[]> => onNode("openclaw@2026.9.6", "openclaw"),
  pwsh: (): Promise<string[]> => fromConda("powershell=7.6.6", "pwsh"),
  // Reftable needs git 2.45.
  git: (): Promise<string[]> => fromConda("git=2.56.0", "git"),
  // Claude Code's Bash sandbox needs these two.
  bwrap: (): Promise<string[]> => fromConda("bubblewrap", "bwrap"),
  socat: (): Promise<string[]> => fromConda("socat", "socat"),
};
