import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { format as claude } from "../../lib/hosts/claude/protocol.ts";
import { format as codex } from "../../lib/hosts/codex/protocol.ts";
import { format as gemini } from "../../lib/hosts/gemini/protocol.ts";
import { readTranscript } from "../../lib/journal/transcript.ts";

const completed = (item) => ({ payload: { type: "item_completed", item } });

const HOSTS = [
  {
    format: claude,
    request: (content) => ({ type: "user", message: { content } }),
    edit: (file_path) => ({
      type: "assistant",
      message: {
        content: [{ type: "tool_use", id: file_path, name: "Edit", input: { file_path } }],
      },
    }),
  },
  {
    format: codex,
    request: (text) => completed({ type: "UserMessage", content: [{ text }] }),
    edit: (path) => completed({ type: "FileChange", status: "completed", changes: { [path]: {} } }),
  },
  {
    format: gemini,
    request: (text) => ({ type: "user", content: [{ text }] }),
    edit: (file_path) => ({
      type: "gemini",
      toolCalls: [{ name: "replace", status: "success", args: { file_path } }],
    }),
  },
];

const FIELDS = "type message content payload item attachment prompt origin kind input changes " +
  "toolCalls args name text is_error timestamp file_path";

/** Lines with the right field names and the wrong things in them. */
const misshapen = fc.anything({
  key: fc.constantFrom(...FIELDS.split(" ")),
  values: [fc.constantFrom("user", "assistant", "gemini", "tool_result", "Edit", "", null, 7)],
  maxDepth: 4,
}).map((value) => JSON.stringify(value));

const line = fc.oneof(
  fc.record({ request: fc.string({ unit: "grapheme" }).map((text) => text.replaceAll("<", "")) }),
  fc.record({ edit: fc.nat() }),
  fc.record({ junk: fc.oneof(misshapen, fc.string({ unit: "binary" })) }),
  fc.record({ filler: fc.nat(300_000) }),
);

export const property = fc.property(
  fc.constantFrom(...HOSTS),
  fc.array(line, { maxLength: 12 }),
  fc.double({ min: 0, max: 1, noNaN: true }),
  (host, lines, cut) => {
    const [requests, edits] = [[], []];
    const text = lines.map(({ request, edit, junk, filler }, at) => {
      if (junk !== undefined) return junk;
      if (filler !== undefined) return JSON.stringify({ filler: "é".repeat(filler) });
      if (edit !== undefined) edits.push(`/zq/${edit}`);
      else requests.push(`zq${at} ${request}.`);
      return JSON.stringify(
        edit === undefined ? host.request(requests.at(-1)) : host.edit(edits.at(-1)),
      );
    }).join("\n") + "\n";
    const bytes = new TextEncoder().encode(text);
    const path = Deno.makeTempFileSync();
    try {
      Deno.writeFileSync(path, bytes);
      // The first checkpoint finds the file cut at any byte, and the second goes on from there.
      const read = (from, to) =>
        readTranscript(path, host.format, { from, to, turns: Infinity, deadline: () => 1 });
      const first = read(0, Math.floor(bytes.length * cut));
      const both = [first, read(first.offset, bytes.length)];
      const ours = (texts) => [...new Set(texts.filter((text) => text.includes("zq")))];
      assertEquals(ours(both.flatMap(({ requests }) => requests)), requests);
      assertEquals(ours(both.flatMap(({ edits }) => edits.map(({ path }) => path))), ours(edits));
    } finally {
      Deno.removeSync(path);
    }
  },
);
