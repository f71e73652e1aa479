import type { Step, TranscriptFormat } from "../../session/checkpoint/read_transcript.ts";
import { objectOf, objectsIn, textIn } from "../transcript_parts.ts";

const EDITORS: unknown[] = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
const READERS: unknown[] = ["Read", "Glob", "Grep", "WebFetch", "WebSearch"];

function request(content: unknown, origin: unknown): Step[] {
  const text = textIn(content);
  if (!text || (objectOf(origin).kind ?? "human") !== "human") return [];
  if (text.startsWith("<command-message>")) {
    const skill = ["name", "args"].map((tag) => text.split(`<command-${tag}>`)[1]?.split("</", 1));
    return [{ request: skill.join(" ").trim() }];
  }
  if (/^<(?:local-command-|bash-|command-name|task-notif)|^\[Request interrupted/.test(text)) {
    return [];
  }
  // A paste would fill the recap and push out what was asked.
  const [typed = "", ...pastes] = text.split("<pasted_content");
  const after = pastes.map((rest) => rest.split(/<\/pasted_content[^>]{0,40}>/)[1] ?? "");
  return [{ request: [typed, ...after].join("[pasted text]") }];
}

export const format: TranscriptFormat = {
  worthParsing: /"(?:user|assistant|queued_command)"/,
  steps(line) {
    if (line.isMeta || line.isCompactSummary) return [];
    const attachment = objectOf(line.attachment);
    if (attachment.type === "queued_command") return request(attachment.prompt, attachment.origin);
    const { content } = objectOf(line.message);
    const parts = objectsIn(content);
    if (line.type === "user") {
      const results = parts.filter(({ type }) => type === "tool_result");
      if (!results.length) return line.isSidechain ? [] : request(content, line.origin);
      return results.filter(({ is_error }) => is_error).map((part) => ({
        failed: part.tool_use_id,
      }));
    }
    if (line.type !== "assistant") return [];
    const reply = line.isSidechain ? "" : textIn(content);
    const calls = parts.filter(({ name }) => name !== undefined && !READERS.includes(name));
    const edits = calls.flatMap(({ id, name, input }): Step[] => {
      if (!EDITORS.includes(name)) return [{ ranCommand: true }];
      const edited = objectOf(input).file_path ?? objectOf(input).notebook_path;
      return typeof edited === "string" ? [{ edited, call: id }] : [];
    });
    return reply ? [{ reply }, ...edits] : edits;
  },
};
