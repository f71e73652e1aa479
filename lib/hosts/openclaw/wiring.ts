import { join } from "@std/path";
import { readText } from "../../platform/files.ts";
import { expandHome } from "../../platform/paths.ts";
import { VERSION } from "../../platform/version.ts";
import { shellLine } from "../shell_line.ts";
import { HANDOFF, plainSkillFile, RECALL, SETUP } from "../skills.ts";
import { GENERATED_MARK, type OwnFile, type Site, type Wiring } from "../wiring.ts";
import plugin from "./plugin.js" with { type: "text" };

const ENTRY = "plugins.entries.ctxhook";

function stateFolder({ env, home }: Site): string {
  const root = expandHome(env("OPENCLAW_HOME")?.trim() || home, home);
  const profile = env("OPENCLAW_PROFILE")?.trim() || "default";
  const name = profile.toLowerCase() === "default" ? ".openclaw" : `.openclaw-${profile}`;
  return expandHome(env("OPENCLAW_STATE_DIR")?.trim() || join(root, name), root);
}

export function wire(site: Site): Wiring {
  const { env, program, vault, windows } = site;
  const base = stateFolder(site);
  const folder = join(base, "ctxhook");
  const file = (name: string, about: string, text: string): OwnFile => (
    { path: join(folder, name), about, text }
  );
  const json = (name: string, about: string, value: object): OwnFile =>
    file(name, about, `${JSON.stringify({ ...value, description: GENERATED_MARK }, null, 2)}\n`);
  const skills = [HANDOFF, RECALL, SETUP].map((skill) =>
    file(
      `skills/${skill.name}/SKILL.md`,
      `the /${skill.name} skill`,
      plainSkillFile(skill, shellLine(program, windows), windows),
    )
  );
  // The config is JSON5, which only OpenClaw should edit. Its text tells what is still to do.
  const config = readText(env("OPENCLAW_CONFIG_PATH") ?? join(base, "openclaw.json")) ?? "";
  const entry = config.replace(/[\s"']/g, "").match(/\bctxhook:\{(?:[^{}]|\{[^{}]*\})*/)?.[0];
  const commands = [
    ...entry ? [] : [shellLine(["openclaw", "plugins", "install", "--link", folder], windows)],
    ...[
      !entry?.includes("allowConversationAccess:true") && "hooks.allowConversationAccess",
      entry?.includes("allowPromptInjection:false") && "hooks.allowPromptInjection",
      entry?.includes("enabled:false") && "enabled",
    ].filter(Boolean).map((key) => `openclaw config set ${ENTRY}.${key} true`),
  ];
  return {
    title: "OpenClaw",
    base,
    files: [
      json("package.json", "the plugin's package", {
        name: "ctxhook",
        version: VERSION,
        type: "module",
        openclaw: { extensions: ["./index.js"] },
      }),
      json("openclaw.plugin.json", "its manifest", {
        id: "ctxhook",
        activation: { onStartup: true },
        configSchema: { type: "object" },
        skills: ["./skills"],
      }),
      json("ctxhook.json", "its paths", { program, vault }),
      file("index.js", "its hooks and /ctx", `// ${GENERATED_MARK}\n${plugin}`),
      ...skills,
    ],
    settingsFiles: [],
    steps: commands.length
      ? [
        "OpenClaw needs your consent to load the plugin and to let it see prompts. " +
        `Run this, then restart the gateway:\n${commands.join("\n")}`,
      ]
      : [],
    notes: [
      "A chat counts as shared until the config names it as yours. For direct messages that only " +
      'you send, add "ownerChats": ["agent:main:main"]. To give a channel one project, add ' +
      '"channels": ["ITS-ID"] to that mapping. If OpenClaw sends groups to the main session ' +
      '(groupScope "main"), that session counts as shared too.',
    ],
    undo: entry ? ["Run this, then restart the gateway:\nopenclaw plugins uninstall ctxhook"] : [],
  };
}
