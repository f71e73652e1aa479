import type { TranscriptFormat } from "../../checkpoint/read_transcript.ts";
import { objectOf, textIn } from "../transcript_parts.ts";

/** A patch's file lines, whether the patch stands as it is or inside a JSON string. */
const PATCHED =
  /\*\*\* (?:Add File|Update File|Delete File|Move to): (.{1,1000}?)(?=\\n[-+@* ]|$)/gm;

export const format: TranscriptFormat = {
  telling: /"(?:user_message|agent_message|UserMessage|AgentMessage)"|\*\*\* Begin Patch/,
  steps(line) {
    const payload = objectOf(line.payload);
    const { type, message, content } = payload.type === "item_completed"
      ? objectOf(payload.item)
      : payload;
    const text = textIn(message ?? content);
    if (type === "user_message" || type === "UserMessage") return text ? [{ request: text }] : [];
    if (type === "agent_message" || type === "AgentMessage") return text ? [{ reply: text }] : [];
    if (type !== "custom_tool_call" && type !== "function_call") return [];
    const patch = textIn(payload.input ?? payload.arguments);
    return [...patch.matchAll(PATCHED)].map(([, path]) => ({ edited: path! }));
  },
};
