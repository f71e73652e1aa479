import type { TranscriptFormat } from "../../session/checkpoint/read_transcript.ts";
import { objectOf, textIn } from "../transcript_parts.ts";

export const format: TranscriptFormat = {
  worthParsing: /"item_completed"|_call"/,
  steps(line) {
    const kind = objectOf(line.payload).type;
    if (typeof kind === "string" && kind.endsWith("_call")) return [{ ranCommand: true }];
    const { type, content, changes, status } = objectOf(objectOf(line.payload).item);
    if (type === "FileChange" && status === "completed") {
      return Object.keys(objectOf(changes)).map((edited) => ({ edited }));
    }
    const text = textIn(content);
    if (text && type === "UserMessage") return [{ request: text }];
    return text && type === "AgentMessage" ? [{ reply: text }] : [];
  },
};
