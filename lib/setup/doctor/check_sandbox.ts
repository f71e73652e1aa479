import { join } from "@std/path";
import { reason } from "../../platform/failure.ts";
import { remove } from "../../platform/files.ts";
import { ancestors } from "../../platform/git_folder.ts";
import { replacePrivate } from "../../platform/replace_file.ts";
import { type Places, readable } from "../../vault/places.ts";
import { type Finding, fine } from "./finding.ts";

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
