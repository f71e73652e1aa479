import { join } from "@std/path";
import { readText } from "../../platform/files.ts";
import { isInside } from "../../platform/paths.ts";
import { objectOf, objectsIn, parseObject } from "../../text/json.ts";
import type { HookName } from "../host.ts";
import { callsHook } from "../recognise.ts";
import { shellLine } from "../shell_line.ts";
import { AFTER_CTX, CTX, HANDOFF, RECALL, SETUP, skillFile } from "../skills.ts";
import type { Handler, OwnFile, SettingsEntry, Site, Wiring } from "../wiring.ts";
import { foreignStatusline, segmentAdvice } from "./statusline.ts";

const EVENTS: [event: string, hook: HookName, matcher?: string][] = [
  ["SessionStart", "session-start"],
  ["SubagentStart", "session-start"],
  ["UserPromptSubmit", "prompt"],
  ["Stop", "checkpoint"],
  ["StopFailure", "checkpoint"],
  ["PreCompact", "checkpoint"],
  ["SessionEnd", "checkpoint"],
  // This fires only when the user is about to be asked, so other tool calls start no process.
  ["PermissionRequest", "approve", "Read|Bash|PowerShell"],
];

/** A permission rule for reading these files of the vault. */
export function readRule(vault: string, windows: boolean, files = "**/*.md"): string {
  const path = windows
    ? vault.replaceAll("\\", "/").replace(/^(\w):/, (_, drive) => `/${drive.toLowerCase()}`)
    : vault;
  return `Read(/${path.replace(/[\\*?[\]]/g, "\\$&")}/${files})`;
}

function handler({ program, windows }: Site, hook: HookName): Handler {
  // Windows may have either of two shells, and `args` needs none. Old clients ignore `args`.
  return windows
    ? { type: "command", command: program[0]!, args: [...program.slice(1), hook], timeout: 5 }
    : { type: "command", command: shellLine([...program, hook]), timeout: 5 };
}

/** Version 0.1 let any agent read every note. Its rule goes, if the file is still as 0.1 wired it. */
function dropReadRule(site: Site, path: string): SettingsEntry {
  const hooks = objectOf(parseObject(readText(path) ?? "")?.hooks);
  const calls = (event: string, hook: HookName): boolean =>
    objectsIn(hooks[event]).flatMap((group) => objectsIn(group.hooks))
      .some((each) => callsHook(each, hook, site.program));
  const vault = site.formerVault ?? site.vault;
  const written = calls("UserPromptSubmit", "prompt") && !calls("PermissionRequest", "approve") &&
    !(site.folder && isInside(site.folder, vault));
  const isOurs = (item: string): boolean => written && item === readRule(vault, site.windows);
  return { kind: "items", at: ["permissions", "allow"], values: [], isOurs };
}

/**
 * Lets ctxhook, which has a sandbox of its own, run outside Claude Code's. Making the vault and
 * the state folder writable instead would open them to every command in every repository.
 */
function sandboxEntries(site: Site): SettingsEntry[] {
  if (site.windows) return [];
  const values = [...new Set([`${shellLine(site.program)} *`, "ctxhook *"])];
  const isOurs = (item: string): boolean =>
    values.includes(item) || /\/ctxhook(?:\.js)?'? \*$/.test(item);
  return [{ kind: "items", at: ["sandbox", "excludedCommands"], values, isOurs }];
}

/** These run in every permission mode, so the host starts a process only for a call that fits. */
function toolEntries(site: Site): SettingsEntry[] {
  const rules = { Bash: "Bash(*ctxhook*)", Read: readRule(site.vault, site.windows, "**") };
  return Object.entries(rules).map(([matcher, rule]) => (
    {
      kind: "hook",
      event: "PreToolUse",
      hook: "approve",
      matcher,
      handler: { ...handler(site, "approve"), if: rule },
    }
  ));
}

function skillFiles(site: Site, folders: string[]): OwnFile[] {
  const ctxhook = shellLine(site.program, site.windows);
  const skill = (name: string, fields: Record<string, unknown>, body: string): OwnFile => ({
    path: join(folders[0]!, "skills", name, "SKILL.md"),
    about: `the /${name} skill`,
    conflictsWith: folders.map((folder) => join(folder, "commands", `${name}.md`)),
    text: skillFile({ name, ...fields }, body),
  });
  const hint = { "argument-hint": "[project] [--clear]" };
  // The user's words never enter a shell, so the command is the same in any, and so is the grant.
  const load = `${ctxhook} ctx --typed`;
  return [
    skill("ctx", {
      description: CTX.description,
      ...hint,
      "disable-model-invocation": true,
      "allowed-tools": [`Bash(${load})`, `PowerShell(${load})`],
    }, `\`\`\`!\n${load}\n\`\`\`\n\n${AFTER_CTX}`),
    // The model may call these two, so they grant nothing. The approve hook judges each command.
    skill(
      "handoff",
      { description: HANDOFF.description, ...hint },
      `${HANDOFF.steps(ctxhook, site.windows)}\nThe user's arguments, if any: $ARGUMENTS\n`,
    ),
    skill("recall", { description: RECALL.description }, RECALL.steps(ctxhook, site.windows)),
    skill(
      SETUP.name,
      { description: SETUP.description, "disable-model-invocation": true },
      SETUP.steps(ctxhook, site.windows),
    ),
  ];
}

export function wire(site: Site): Wiring {
  const { folder, windows } = site;
  const user = site.env("CLAUDE_CONFIG_DIR") ?? join(site.home, ".claude");
  const base = folder ? join(folder, ".claude") : user;
  const layers = [
    ...folder ? [join(base, "settings.local.json"), join(base, "settings.json")] : [],
    join(user, "settings.json"),
  ];
  const theirs = foreignStatusline(layers, site.program);
  const entries: SettingsEntry[] = [
    ...EVENTS.map(([event, hook, matcher]): SettingsEntry => (
      { kind: "hook", event, hook, matcher, handler: handler(site, hook) }
    )),
    {
      kind: "statusline",
      handler: { type: "command", command: shellLine([...site.program, "statusline"], windows) },
      wanted: !theirs,
    },
    dropReadRule(site, layers[0]!),
    ...sandboxEntries(site),
    ...toolEntries(site),
  ];
  return {
    title: "Claude Code",
    base,
    settings: { path: layers[0]!, comments: false, entries },
    files: skillFiles(site, [base, user]),
    settingsFiles: layers,
    steps: [],
    notes: theirs ? segmentAdvice(theirs, site) : [],
    undo: [],
  };
}
