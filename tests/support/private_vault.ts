import { join } from "@std/path";
import { PRIVATE_SPELLINGS } from "./private_marks.ts";

export const NOW = "2027-01-06T10:00:00Z";
export const CHAT = "agent:main:discord:channel:7";
const KEY = "sk-ant-" + "api03-a1B2c3D4e5F6";
const ESCAPE = "\x1b]0;title\x07";
const MARK = PRIVATE_SPELLINGS.plain;

/** What each spelling's note is about, so that a search can ask for one at a time. */
export const TOPICS =
  "anchor beacon compass dinghy estuary fathom galley harpoon inlet jetty keel lagoon"
    .split(" ");

/** Each private thing holds the word `zq` + its name. No output may have one. */
export const HIDDEN = [
  ...Object.keys(PRIVATE_SPELLINGS),
  ..."main subnote handoff history request reply single singlehandoff unmapped".split(" "),
  ..."filename markedhandoff daily secret password comment".split(" "),
];

/** A body that searches, digests, task lists and logs all have a reason to quote. */
function body(topic, name) {
  return `# ${topic}\nStatus: the ${topic} survey found zq${name}.\n\n` +
    `## Next actions\n- [ ] Repeat the ${topic} survey zq${name} 📅 2027-01-04\n`;
}

/** The notes that differ: as they are when private, or with nothing that hides them. */
function notes(hidden) {
  const mark = hidden ? MARK : "";
  const spellings = Object.entries(PRIVATE_SPELLINGS).map(([name, start], at) => [
    `Home/${TOPICS[at]}.md`,
    (hidden ? start : "") + body(TOPICS[at], name),
  ]);
  const asides = hidden
    ? `${KEY}zqsecret, password: zqpassword9 %% zqcomment %% ${ESCAPE}`
    : "zqsecret, zqpassword and zqcomment";
  const tasks = `## Next actions\n- [ ] Mend the lighthouse ${asides} 📅 2027-01-04\n`;
  return {
    ...Object.fromEntries(spellings),
    "Home/_context.md": `# Home\nStatus: the lighthouse has ${asides}\n\n${tasks}`,
    "Home/_last-session.md": `---\nupdated: 2027-01-05\n---\n## Done\n- Lit ${asides}\n\n${tasks}`,
    "Home/lamp.md": `# Lamp ${asides}\nThe lighthouse lamp burns paraffin. ${asides}\n`,
    "Projects/Boat.md": `# Boat ${ESCAPE}\nStatus: afloat ${asides}\n${"Wet.\n".repeat(4000)}`,
    "Daily/2027-01-04.md": `## Done\n- Rowed to the lighthouse ${asides}\n`,
    "my-todos.md": `- [ ] See the dentist zqpersonal\n- [ ] Pay ${asides}\n`,
    "Home/Divorce/_context.md": mark + body("Divorce", "main"),
    "Home/Garden/_last-session.md": mark + body("Garden", "markedhandoff"),
    "Projects/Biopsy.md": mark + body("Biopsy", "single"),
    "Daily/2027-01-05.md": `${mark}## Done\n- Saw the notary about zqdaily\n`,
    "Home/Lawsuit/_context.md": `${mark}# Lawsuit\n`,
  };
}

/** A vault with each kind of private thing, of which none is marked yet. */
export async function plant(world) {
  world.env.CTXHOOK_NOW = NOW;
  world.env.CTXHOOK_VAULT = world.vault = join(world.home, "vault");
  world.write({
    ...notes(false),
    "ctxhook.jsonc": {
      discover: true,
      ignore: ["Home/Lawsuit"],
      mappings: [{
        id: "home",
        keywords: ["lighthouse"],
        context: ["Home/_context.md"],
        loadChildren: true,
        channels: ["7"],
        dirs: [join(world.root, "linked")],
      }],
    },
    "Home/Divorce/custody.md": body("custody", "subnote"),
    "Home/Garden/_context.md": "# Garden\nThe roses are zqnested.\n",
    "Home/Lawsuit/tribunal.md": body("tribunal", "unmapped"),
    "Home/Divorce/zqfilename.md": "A draft.\n",
  });
  world.git(world.vault, "init");
  world.git(world.vault, "add", "Home/Divorce/zqfilename.md");
  for (const project of ["divorce", "biopsy"]) {
    const name = project === "divorce" ? "handoff" : "singlehandoff";
    const stdin = "## Current status\nThe mediator said zqhistory.\n";
    await world.run(["handoff", project], { stdin });
    await world.run(
      ["handoff", project, "--done", `Met zq${name}`, "--next", `Call zq${name}`],
      {},
    );
    await world.run(["handoff", project], { stdin: "## Current status\nWaiting.\n" });
  }
}

/** A session that works on the project and ends with no handoff, which leaves a checkpoint. */
export async function leaveCheckpoint(world, session) {
  await world.run(["ctx", "divorce", "--session", session]);
  for (const verb of ["draft", "shorten", "sign"]) {
    await world.prompt(`${verb} the letter about zqrequest for the divorce`, { session });
  }
  const stop = { hook_event_name: "Stop", last_assistant_message: "Drafted zqreply." };
  await world.hook("checkpoint", stop, { session });
  await world.hook("checkpoint", { hook_event_name: "SessionEnd", reason: "other" }, { session });
}

export function markPrivate(world) {
  world.write(notes(true));
}
