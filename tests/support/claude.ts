import { join } from "@std/path";
import { shellLine } from "../../lib/hosts/shell_line.ts";
import { HANDOFF } from "../../lib/hosts/skills.ts";
import { CLIENTS } from "../../scripts/clients.ts";
import { Client, until } from "./client.ts";
import { PROGRAM } from "./world.ts";

const KEY = "dummy-key";

/** Claude Code as a user has it who has finished onboarding and trusts these folders. */
export async function claudeCode(
  world,
  model,
  trusted = [world.vault],
  mode = ["--permission-mode", "default"],
) {
  world.write({
    [join(world.home, ".claude.json")]: {
      hasCompletedOnboarding: true,
      theme: "dark",
      customApiKeyResponses: { approved: [KEY], rejected: [] },
      projects: Object.fromEntries(trusted.map((path) => [path, { hasTrustDialogAccepted: true }])),
    },
  });
  const words = [...await CLIENTS.claude(), ...mode];
  return new Client(world, model, words, {
    ANTHROPIC_API_KEY: KEY,
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_TMPDIR: world.folder("tmp"),
  });
}

/** The command that the /handoff skill tells an agent to run. */
export function handoffCommand(markdown, ...args) {
  const line = shellLine([...PROGRAM, "handoff", ...args]);
  return `${line} <<'CTXHOOK_END'\n${markdown}\nCTXHOOK_END`;
}

/** The PowerShell form of that command, filled in from the skill's text for Windows. */
export function powerShellHandoff(item, project) {
  return HANDOFF.steps(shellLine(PROGRAM), true).match(/```powershell\n([^]*?)\n```/)[1]
    .replace("PROJECT --resolve ID", project).replace("THE SAME TEXT", () => `## Next\n- ${item}`);
}

let terminals = 0;

/** An interactive session of a client, in a tmux server of its own. */
export class Terminal {
  constructor(client, { cwd = client.world.vault, columns = 120, rows = 40 } = {}) {
    this.client = client;
    this.socket = join(client.world.root, `tmux${terminals++}`);
    const env = Object.entries({ ...client.env, TERM: "xterm-256color", COLORTERM: "truecolor" })
      .map(([name, value]) => `${name}=${value}`);
    const size = ["-x", `${columns}`, "-y", `${rows}`];
    this.tmux("new-session", "-d", ...size, "-c", cwd, "env", "-i", ...env, ...client.words);
    this.pid = Number(this.tmux("display-message", "-p", "#{pane_pid}"));
  }

  tmux(...args) {
    const { stdout } = new Deno.Command("tmux", {
      args: ["-u", "-f", "/dev/null", "-S", this.socket, ...args],
      env: this.client.world.env,
      clearEnv: true,
    }).outputSync();
    return new TextDecoder().decode(stdout);
  }

  screen(...flags) {
    return this.tmux("capture-pane", "-p", ...flags);
  }

  async shows(text) {
    await until(text, () => this.screen().includes(text), 30).catch((error) => {
      throw new Error(`${error.message} on this screen:\n${this.screen()}`);
    });
  }

  async type(line) {
    this.tmux("send-keys", "-l", line);
    await this.shows(line);
    // An Enter that comes at once counts as part of a paste.
    await new Promise((resolve) => setTimeout(resolve, 500));
    this.tmux("send-keys", "Enter");
  }

  /** Ends the client with a signal, and waits until it is gone. */
  async end(signal = "SIGTERM") {
    if (!this.tmux("list-panes")) return;
    Deno.kill(this.pid, signal);
    await until("the client to end", () => !this.tmux("list-panes"));
  }
}
