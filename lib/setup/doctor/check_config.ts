import { join } from "@std/path";
import { stat } from "../../platform/files.ts";
import type { Context } from "../../session/context.ts";
import { whyMissing } from "../../vault/missing.ts";
import { CONFIG_NAMES } from "../../vault/places.ts";
import { type Finding, findingOf, fine } from "./finding.ts";

/** Checks that there is a vault, and that its config can be read. */
export function checkConfig({ places, config }: Pick<Context, "places" | "config">): Finding[] {
  const { vault, vaultProblem } = places;
  if (vaultProblem) return [findingOf("vault", "error", vaultProblem)];
  const check = "config";
  if (!vault || !config.file) {
    const evicted = vault && CONFIG_NAMES.map((name) => whyMissing(vault, name)).find(Boolean);
    if (evicted) return [findingOf(check, "error", evicted)];
    const message = vault ? `The vault ${vault} has no config.` : "There is no vault here.";
    const fix = "Run `ctxhook init` in your vault. Until then, no prompt loads a project.";
    return [{ check, level: "warning", message, fix }];
  }
  const findings = config.problems.map((problem) => findingOf(check, "error", problem));
  if (CONFIG_NAMES.every((name) => stat(join(vault, name)))) {
    const message = `${CONFIG_NAMES[1]} is ignored, because ${CONFIG_NAMES[0]} is beside it.`;
    findings.push({ check, level: "warning", message, fix: "Keep one of the two." });
  }
  return findings.length ? findings : [fine(check, `${config.file} has no mistakes.`)];
}
