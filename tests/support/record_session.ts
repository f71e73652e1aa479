// Prints the screen of a session in real Claude Code with the real ctxhook, on the example vault.
// Only the model's replies are scripted, and each is checked against what the model was sent.
import { join } from "@std/path";
import { copyExample } from "../../scripts/example.ts";
import { claudeCode, Terminal } from "./claude.ts";
import { init } from "./client.ts";
import { MockModel } from "./mock_model.ts";
import { World } from "./world.ts";

const TURNS = [{
  prompt: "let's draft tomorrow's newsletter",
  source: "write the closing section of issue 48",
  reply: "Issue 48, on partial indexes, is outlined. " +
    "The closing section is still to write, and then Ines proofreads it. Shall I start there?",
  project: "⟨Newsletter⟩",
}, {
  prompt: "first, what's open for Tidewater?",
  source: "Load-test seat holds",
  reply: "The Postgres move is rehearsed on staging. You still have to agree on a night for " +
    "Gullhaven with Piet, and to load-test the seat holds.",
  project: "⟨Tidewater Ferries⟩",
}];

const world = new World();
const model = new MockModel();
try {
  world.vault = world.folder("home/notes");
  copyExample(world.vault, "plain-vault");
  world.git(world.vault, "init");
  world.write({ [join(world.home, ".claude/settings.json")]: { showTurnDuration: false } });
  await init(world);
  const terminal = new Terminal(await claudeCode(world, model), {
    columns: +Deno.args[0],
    rows: 30,
  });
  try {
    await terminal.shows("notes git:(main)");
    for (const { prompt, source, reply, project } of TURNS) {
      model.willAnswer({ text: reply });
      await terminal.type(prompt);
      await terminal.shows(project);
      await terminal.shows(reply.slice(0, 40));
      if (!model.requests.at(-1).includes(source)) throw new Error(`The model lacked "${source}"`);
    }
    const plain = terminal.screen().split("\n");
    // The banner above the first prompt goes, as do runs of empty lines.
    const first = plain.findIndex((line) => line.includes(TURNS[0].prompt));
    const last = plain.findIndex((line) => line.includes(TURNS.at(-1).project));
    const lines = terminal.screen("-e").split("\n").filter((_, row) =>
      row >= first && row <= last && (plain[row].trim() || plain[row - 1].trim())
    );
    console.log(lines.join("\n"));
  } finally {
    await terminal.end();
  }
} finally {
  await model.close();
  Deno.removeSync(world.root, { recursive: true });
}
