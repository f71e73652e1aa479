import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import * as fc from "fast-check";
import { format as claude } from "../../lib/hosts/claude/protocol.ts";
import { format as codex } from "../../lib/hosts/codex/protocol.ts";
import { format as gemini } from "../../lib/hosts/gemini/protocol.ts";
import { readTranscript } from "../../lib/journal/transcript.ts";
import { parsePs, parseTasklist } from "../../lib/platform/programs.ts";
import { property } from "../fuzz/transcript.ts";
import { FIXTURES } from "../support/world.ts";

function read(host, format) {
  const path = join(FIXTURES, "payloads", host, "transcript.jsonl");
  const range = { from: 0, to: Deno.statSync(path).size, turns: 9, deadline: () => 1 };
  const { requests, reply, edits } = readTranscript(path, format, range);
  return { requests, reply, edited: [...new Set(edits.map(({ path }) => path))] };
}

Deno.test("Claude Code's transcript gives what was typed and the edits that worked", () => {
  assertEquals(read("claude", claude), {
    requests: ["draft the newsletter", "keep it short", "/ctx devx", "what is left?"],
    reply: "ok",
    edited: ["/home/user/vault/Publishing/draft.md"],
  });
});

Deno.test("so do those of Codex and Gemini CLI, without the text that hooks added", () => {
  const said = { requests: ["draft the newsletter"], reply: "Draft written." };
  assertEquals(read("codex", codex), { ...said, edited: ["/home/user/vault/draft.md"] });
  assertEquals(read("gemini", gemini), { ...said, edited: ["draft.md"] });
});

Deno.test("a paste does not crowd out the request around it", () => {
  const content = 'fix <pasted_content id="a">long log</pasted_content id="a"> please';
  assertEquals(claude.steps({ type: "user", message: { content } }), [
    { request: "fix [pasted text] please" },
  ]);
});

Deno.test("no transcript crashes a reader or hides a request, wherever it is cut", async () => {
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

Deno.test("process lists give start times, and leave zombies out", () => {
  const ps = "  12 Ss   01:05\n 345 Z+   00:09\n6789 R  2-03:00:01\n";
  assertEquals([...parsePs(ps, 2e8)], [[12, 2e8 - 65e3], [6789, 2e8 - 183_601e3]]);
  assertEquals([...parseTasklist('"claude.exe","412","Console","1","90 K"\r\n').keys()], [412]);
});
