import { join } from "@std/path";
import type { HookName } from "../host.ts";
import { shellLine } from "../shell_line.ts";
import { AFTER_CTX, CTX, HANDOFF, plainSkillFile, RECALL, SETUP } from "../skills.ts";
import {
  GENERATED_MARK,
  type OwnFile,
  type SettingsEntry,
  type Site,
  type Wiring,
} from "../wiring.ts";

/** There is no SessionStart, since the first prompt brings the brief. */
const EVENTS: [event: string, hook: HookName, matcher?: string][] = [
  ["BeforeAgent", "prompt"],
  ["AfterAgent", "checkpoint"],
  // Its other trigger, "auto", fires on every turn.
  ["PreCompress", "checkpoint", "manual"],
  ["SessionEnd", "checkpoint"],
];

export function wire(site: Site): Wiring {
  const { folder, program, windows } = site;
  const user = join(site.env("GEMINI_CLI_HOME") ?? site.home, ".gemini");
  const base = folder ? join(folder, ".gemini") : user;
  const path = join(base, "settings.json");
  const entries = EVENTS.map(([event, hook, matcher]): SettingsEntry => {
    // A missing program exits 127, which blocks the prompt; 1 only warns. PowerShell gives 1 itself.
    const command = shellLine([...program, hook, "--host", "gemini"], windows) +
      (windows ? "" : " || exit 1");
    const handler = { type: "command", command, timeout: 5000 } as const;
    return { kind: "hook", event, hook, matcher, handler };
  });
  const ctxhook = shellLine(program, windows);
  // The hook sees the expanded text. Opening with the command's name keeps it from being routed.
  const command = (name: string, description: string, body: string): OwnFile => ({
    path: join(base, "commands", `${name}.toml`),
    about: `the /${name} command`,
    text: `# ${GENERATED_MARK}\ndescription = ${JSON.stringify(description)}\nprompt = """\n` +
      `/${name} {{args}}\n\n${body.replace(/[\\"]/g, "\\$&")}"""\n`,
  });
  return {
    title: "Gemini CLI",
    base,
    settings: { path, comments: true, entries },
    files: [
      // Inside !{ }, Gemini quotes the arguments for the shell. That shell does not know its
      // session, so it only prints, and the prompt hook makes the choice.
      command(
        "ctx",
        CTX.description,
        `!{${ctxhook} ctx --print --typed -- {{args}}}\n\n${AFTER_CTX}`,
      ),
      command(
        "handoff",
        HANDOFF.description,
        `${
          HANDOFF.steps(ctxhook, windows)
        }\nAlways give PROJECT: this shell does not know its session.\n`,
      ),
      command(SETUP.name, SETUP.description, SETUP.steps(ctxhook, windows)),
      {
        path: join(base, "skills", "recall", "SKILL.md"),
        about: "the recall skill",
        conflictsWith: [join(folder ?? site.home, ".agents", "skills", "recall", "SKILL.md")],
        text: plainSkillFile(RECALL, ctxhook, windows),
      },
    ],
    settingsFiles: [path, join(user, "settings.json")],
    steps: [],
    notes: ["Gemini CLI runs hooks only in folders that you have told it to trust."],
    undo: [],
  };
}
