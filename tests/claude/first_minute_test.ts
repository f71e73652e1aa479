import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { BLOCK_END, BLOCK_START } from "../../lib/text/frames.ts";
import { claudeCode, handoffCommand } from "../support/claude.ts";
import { clientTest, init } from "../support/client.ts";

/** A vault as people have them: no `_context.md`, no `.obsidian`, and no two notes alike. */
const MESSY = {
  "Home.md": "[[Skiff Restoration]], [[Pottery Fair]], [[Zine nº 4]]\n",
  "10 🚀 Projects/Active/02 - Skiff Restoration/README.md":
    "\ufeff# Skiff Restoration\r\n\r\n**Status:** steaming the oak ribs\r\n",
  "10 🚀 Projects/Active/02 - Skiff Restoration/timber.md": "Green oak bends best.\n",
  "10 🚀 Projects/Pottery Fair.md":
    "---\ntitle: Pottery Fair: spring\nstatus: waiting for the stall number\n---\nForty mugs.\n",
  "10 🚀 Projects/Zine nº 4.md":
    "---\naliases: [Riso Zine]\n---\n## Status\nProofs are at the printer.\n",
  "10 🚀 Projects/Untitled.canvas": "{}",
  "90 Archive/Projects/Old Shed.md": "Status: torn down\n",
  "Templates/Project.md": "---\ntype: project\ncreated: {{date}}\n---\n# {{title}}\n",
  "Daily/2026-12-01.md": "Rain all day.\n",
};

clientTest("a vault with no set-up works from the first prompt", async (world, model, t) => {
  Deno.removeSync(world.vault, { recursive: true });
  const { projects, prompt } = await init(world.write(MESSY));
  assertEquals(projects.length, 3);
  const claude = await claudeCode(world, model);
  const say = (...args) => claude.requests(["-p", ...args]);
  const firstRequest = async (text) => (await say(text))[0];

  await t.step("the prompt that init suggests loads a project", async () => {
    assertStringIncludes(await firstRequest(prompt), "PROJECT CONTEXT");
  });

  const cases = [
    ["Skiff Restoration", "steaming the oak ribs", "Order copper rivets"],
    ["Pottery Fair", "waiting for the stall number", "Price the teapots"],
  ];
  for (const [name, status, item] of cases) {
    await t.step(`${name} loads, is handed off, and comes back in a new session`, async () => {
      assertStringIncludes(await firstRequest(`let's work on ${name}`), status);
      const command = handoffCommand(`## Next actions\n- [ ] ${item}`);
      model.willAnswer({ tool: "Bash", input: { command } });
      await say("--continue", "/handoff");
      assertStringIncludes(await firstRequest(`let's work on ${name}`), item);
    });
  }

  await t.step("a one-note project does not get its sibling's handoff", async () => {
    const request = await firstRequest("let's work on the Riso Zine");
    assertStringIncludes(request, "Proofs are at the printer");
    // The brief has the next steps of the latest projects, so only the project's block counts.
    const block = request.slice(request.indexOf(BLOCK_START), request.indexOf(BLOCK_END));
    assertStringIncludes(block, "Proofs are at the printer");
    for (const [, , item] of cases) assert(!block.includes(item), item);
  });

  await t.step("no note of the user's has changed", () => {
    for (const [path, text] of Object.entries(MESSY)) assertEquals(world.read(path), text);
  });
});
