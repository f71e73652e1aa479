import { join } from "@std/path";
import { isInside } from "../../platform/paths.ts";
import type { HookName } from "../host.ts";
import { shellLine } from "../shell_line.ts";
import { AFTER_CTX, CTX_ABOUT, HANDOFF_ABOUT, handoffSteps } from "../skills.ts";
import { type OwnFile, SEAL, type SettingsEntry, type Site, type Wiring } from "../wiring.ts";

/** No SessionStart, since the first prompt brings the brief; no PreCompress, which fires each turn. */
const EVENTS: [string, HookName][] = [
  ["BeforeAgent", "prompt"],
  ["AfterAgent", "checkpoint"],
  ["SessionEnd", "checkpoint"],
];

export function wire(site: Site): Wiring {
  const { folder, program, windows } = site;
  const user = join(site.env("GEMINI_CLI_HOME") ?? site.home, ".gemini");
  const base = folder ? join(folder, ".gemini") : user;
  const path = join(base, "settings.json");
  const entries = EVENTS.map(([event, hook]): SettingsEntry => {
    // A missing program exits 127, which blocks the prompt; 1 only warns. PowerShell gives 1 itself.
    const command = shellLine([...program, hook, "--host", "gemini"], windows) +
      (windows ? "" : " || exit 1");
    return { kind: "hook", event, hook, handler: { type: "command", command, timeout: 5000 } };
  });
  const ctxhook = shellLine(program, windows);
  // The hook sees the expanded text. Opening with the command's name keeps it from being routed.
  const command = (name: string, description: string, body: string): OwnFile => ({
    path: join(base, "commands", `${name}.toml`),
    about: `the /${name} command`,
    text: `# ${SEAL}\ndescription = ${JSON.stringify(description)}\nprompt = """\n` +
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
        CTX_ABOUT,
        `!{echo {{args}} | ${ctxhook} ctx --stdin --print}\n\n${AFTER_CTX}`,
      ),
      command(
        "handoff",
        HANDOFF_ABOUT,
        `${handoffSteps(ctxhook)}\nAlways give PROJECT: this shell does not know its session.\n`,
      ),
    ],
    neighbours: [path, join(user, "settings.json")],
    steps: [],
    notes: [
      "Gemini CLI runs hooks only in folders that you have told it to trust.",
      ...folder && isInside(folder, site.vault) ? [] : [
        "For it to read listed notes from other folders, add the vault to " +
        `context.includeDirectories in ${path}.`,
      ],
    ],
    undo: [],
  };
}
