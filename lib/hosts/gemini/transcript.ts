import type { Step, TranscriptFormat } from "../../session/checkpoint/read_transcript.ts";
import { objectOf, objectsIn, textIn } from "../transcript_parts.ts";

export const format: TranscriptFormat = {
  worthParsing: /"(?:user|gemini|info)"/,
  steps({ type, content, toolCalls }) {
    // No hook hears of an automatic compression, so this line is the only sign of one.
    if (type === "info" && textIn(content).startsWith("Context compressed")) {
      return [{ compacted: true }];
    }
    if (type === "user") {
      // Hooks' output and the client's own preamble are stored as part of the user's turn.
      const pieces = textIn(content).split(/<\/?(?:hook|session)_context>/);
      const request = pieces.filter((_, at) => at % 2 === 0).join(" ").trim();
      return request && !request.startsWith("<state_snapshot>") ? [{ request }] : [];
    }
    if (type !== "gemini") return [];
    const edits = objectsIn(toolCalls).flatMap(({ name, args, status }): Step[] => {
      if (name !== "write_file" && name !== "replace") return [{ ranCommand: true }];
      const edited = objectOf(args).file_path;
      return status === "success" && typeof edited === "string" ? [{ edited }] : [];
    });
    const reply = textIn(content);
    return reply ? [{ reply }, ...edits] : edits;
  },
};
