import { join } from "@std/path";
import { isInside } from "../../platform/paths.ts";
import { digest } from "../../text/hash.ts";
import type { HookName } from "../host.ts";
import { shellLine } from "../shell_line.ts";
import { AFTER_CTX, CTX_ABOUT, HANDOFF_ABOUT, handoffSteps, skillFile } from "../skills.ts";
import type { Handler, OwnFile, SettingsEntry, Site, Wiring } from "../wiring.ts";
import { foreignStatusline, segmentAdvice } from "./statusline.ts";

const EVENTS: [string, HookName][] = [
  ["SessionStart", "session-start"],
  ["UserPromptSubmit", "prompt"],
  ["Stop", "checkpoint"],
  ["PreCompact", "checkpoint"],
  ["SessionEnd", "checkpoint"],
];

/** The permission rule that lets the agent read a vault's notes, and not its other files. */
export function readRule(vault: string, windows: boolean): string {
  const path = windows
    ? vault.replaceAll("\\", "/").replace(/^(\w):/, (_, drive) => `/${drive.toLowerCase()}`)
    : vault;
  return `Read(/${path.replace(/[\\*?[\]]/g, "\\$&")}/**/*.md)`;
}

function handler({ program, windows }: Site, hook: HookName): Handler {
  // Windows may have either of two shells, and `args` needs none. Old clients ignore `args`.
  return windows
    ? { type: "command", command: program[0]!, args: [...program.slice(1), hook], timeout: 5 }
    : { type: "command", command: shellLine([...program, hook]), timeout: 5 };
}

function skills(site: Site, folders: string[]): OwnFile[] {
  const ctxhook = shellLine(site.program, site.windows);
  // The arguments are pasted into the script, so they must not be able to end the here-document.
  const end = `CTXHOOK_${digest(ctxhook + folders[0]).toUpperCase()}`;
  const skill = (name: string, fields: Record<string, unknown>, body: string): OwnFile => ({
    path: join(folders[0]!, "skills", name, "SKILL.md"),
    about: `the /${name} skill`,
    rivals: folders.map((folder) => join(folder, "commands", `${name}.md`)),
    text: skillFile({
      name,
      ...fields,
      "argument-hint": "[project] [--clear]",
      "allowed-tools": [...new Set([ctxhook, "ctxhook"])].map((form) => `Bash(${form} ${name} *)`),
    }, body),
  });
  return [
    skill(
      "ctx",
      { description: CTX_ABOUT, "disable-model-invocation": true },
      `\`\`\`!\n${ctxhook} ctx --stdin <<'${end}'\n$ARGUMENTS\n${end}\n\`\`\`\n\n${AFTER_CTX}`,
    ),
    skill(
      "handoff",
      { description: HANDOFF_ABOUT },
      `${handoffSteps(ctxhook)}\nThe user's arguments, if any: $ARGUMENTS\n`,
    ),
  ];
}

export function wire(site: Site): Wiring {
  const { folder, vault, formerVault, windows } = site;
  const user = site.env("CLAUDE_CONFIG_DIR") ?? join(site.home, ".claude");
  const base = folder ? join(folder, ".claude") : user;
  const layers = [
    ...folder ? [join(base, "settings.local.json"), join(base, "settings.json")] : [],
    join(user, "settings.json"),
  ];
  const theirs = foreignStatusline(layers, site.program);
  const rule = folder && isInside(folder, vault) ? undefined : readRule(vault, windows);
  const entries: SettingsEntry[] = [
    ...EVENTS.map(([event, hook]): SettingsEntry => (
      { kind: "hook", event, hook, handler: handler(site, hook) }
    )),
    {
      kind: "statusline",
      handler: { type: "command", command: shellLine([...site.program, "statusline"], windows) },
      wanted: !theirs,
    },
    {
      kind: "item",
      at: ["permissions", "allow"],
      value: rule,
      former: formerVault && readRule(formerVault, windows),
    },
  ];
  return {
    title: "Claude Code",
    base,
    settings: { path: layers[0]!, comments: false, entries },
    files: skills(site, [base, user]),
    neighbours: layers,
    steps: [],
    notes: [
      ...theirs ? segmentAdvice(theirs, site) : [],
      ...rule ? [`The rule ${rule} lets the agent open the vault's notes without asking.`] : [],
    ],
    undo: [],
  };
}
