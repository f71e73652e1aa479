import { join } from "@std/path";
import type { Context } from "../../journal/context.ts";
import { whyMissing } from "../../notes/file.ts";
import { reason } from "../../platform/failure.ts";
import { remove, stat } from "../../platform/files.ts";
import { ancestors } from "../../platform/git.ts";
import { CONFIG_NAMES, type Places, readable } from "../../platform/places.ts";
import { replacePrivate } from "../../platform/write.ts";
import { type Finding, findingOf, fine } from "./finding.ts";

/** Checks that there is a vault, and that its config can be read. */
export function checkConfig({ places, config }: Context): Finding[] {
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

export function checkState({ stateRoot }: Places): Finding {
  const probe = join(stateRoot, `probe-${Deno.pid}`);
  try {
    replacePrivate(probe, "");
    remove(probe);
    return fine("state", `${stateRoot} is writable.`);
  } catch (error) {
    const message = `Cannot write ${stateRoot}: ${reason(error)}. Sessions remember nothing.`;
    const fix = "Make it writable, or set CTXHOOK_STATE_DIR.";
    return { check: "state", level: "error", message, fix };
  }
}

/** Asks the runtime what this process, confined as a hook is, may still do. It tries none of it. */
export function checkSandbox(places: Places): Finding {
  const granted = (query: Deno.PermissionDescriptor): boolean =>
    Deno.permissions.querySync(query).state === "granted";
  const root = ancestors(places.launch).at(-1);
  const beyond: [string, Deno.PermissionDescriptor][] = [
    ["use the network", { name: "net" }],
    ["read the whole disk", { name: "read", path: root }],
    ["write the whole disk", { name: "write", path: root }],
    ["run any program", { name: "run" }],
    ["read every variable", { name: "env" }],
    ["load native code", { name: "ffi" }],
  ];
  const excess = beyond.filter(([, query]) => granted(query)).map(([what]) => what);
  if (excess.length) {
    const message = `This copy of ctxhook may ${excess.join(", ")}.`;
    const fix = "Use a release, or one made by `deno task install`; these set the runtime's flags.";
    return { check: "sandbox", level: "warning", message, fix };
  }
  const reads = [...new Set(readable(places))].filter((path) => granted({ name: "read", path }));
  return fine("sandbox", `No network. Reads ${reads.join(", ")} and its state; writes its state.`);
}
