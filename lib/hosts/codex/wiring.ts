import { join } from "@std/path";
import { readText } from "../../platform/files.ts";
import { isInside } from "../../platform/paths.ts";
import type { HookName } from "../host.ts";
import { shellLine } from "../shell_line.ts";
import { CTX, HANDOFF, plainSkillFile, RECALL, SETUP } from "../skills.ts";
import type { OwnFile, SettingsEntry, Site, Wiring } from "../wiring.ts";

/** Each with its timeout in seconds. */
const EVENTS: [string, HookName, number][] = [
  ["SessionStart", "session-start", 5],
  ["SubagentStart", "session-start", 5],
  ["UserPromptSubmit", "prompt", 5],
  ["Stop", "checkpoint", 5],
  ["Interrupt", "checkpoint", 2],
  ["PreCompact", "checkpoint", 5],
  ["SessionEnd", "checkpoint", 2],
];

export function wire(site: Site): Wiring {
  const { folder, program, windows } = site;
  const user = site.env("CODEX_HOME") ?? join(site.home, ".codex");
  const base = folder ? join(folder, ".codex") : user;
  const path = join(base, "hooks.json");
  const entries = EVENTS.map(([event, hook, timeout]): SettingsEntry => {
    const command = shellLine([...program, hook, "--host", "codex"], windows);
    return { kind: "hook", event, hook, handler: { type: "command", command, timeout } };
  });
  const ctxhook = shellLine(program, windows);
  // Not in .agents/skills, where they would hide the skills made for the other hosts.
  const files = [CTX, HANDOFF, RECALL, SETUP].map((skill): OwnFile => ({
    path: join(base, "skills", skill.name, "SKILL.md"),
    about: `the $${skill.name} skill`,
    conflictsWith: [join(folder ?? site.home, ".agents", "skills", skill.name, "SKILL.md")],
    text: plainSkillFile(skill, ctxhook, windows),
  }));
  const config = join(user, "config.toml");
  const toml = readText(config) ?? "";
  const has = (text: string): boolean =>
    toml.includes(text) || toml.includes(JSON.stringify(text).slice(1, -1));
  const isApproved = ([event]: typeof EVENTS[number]): boolean =>
    has(`${path}:${event.replace(/\B[A-Z]/g, "_$&").toLowerCase()}:`);
  const writable = [site.stateRoot, ...folder && isInside(folder, site.vault) ? [] : [site.vault]];
  return {
    title: "Codex",
    base,
    settings: { path, comments: false, entries },
    files,
    settingsFiles: [path, join(user, "hooks.json")],
    steps: [
      ...EVENTS.every(isApproved) ? [] : [
        `Start \`codex\`${folder ? ` in ${folder}, trust the folder,` : ""} and approve the ` +
        "hooks when it asks. It skips hooks that you have not approved, and says nothing.",
      ],
      ...writable.every(has) ? [] : [
        `So that $ctx and $handoff can save from Codex's sandbox, add this to ${config}:\n` +
        `[sandbox_workspace_write]\nwritable_roots = ${JSON.stringify(writable)}`,
      ],
    ],
    notes: [],
    undo: has(site.stateRoot) ? [`Take ctxhook's folders out of writable_roots in ${config}.`] : [],
  };
}
