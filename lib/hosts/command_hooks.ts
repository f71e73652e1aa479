import type { Json } from "../text/json.ts";
import type { HookEvent, Host, Reply } from "./host.ts";

export function text(value: unknown): string | undefined {
  return typeof value === "string" && value ? value : undefined;
}

/** The payload fields that every host with command hooks shares. */
export function readCommonEvent(payload: Json): HookEvent {
  const name = payload.hook_event_name;
  return {
    sessionId: text(payload.session_id),
    cwd: text(payload.cwd),
    transcript: text(payload.transcript_path),
    prompt: text(payload.prompt) ?? text(payload.user_prompt),
    source: name === "SubagentStart" ? "subagent" : text(payload.source),
    ended: name === "SessionEnd",
    lastReply: text(payload.last_assistant_message),
  };
}

/** The output shape of every host with command hooks. Codex rejects any further key. */
export function commonEnvelope(hookEventName: string, { context, notice }: Reply): string {
  return JSON.stringify({
    systemMessage: notice || undefined,
    hookSpecificOutput: context ? { hookEventName, additionalContext: context } : undefined,
  });
}

/** What an adapter starts from. */
export const COMMON: Omit<Host, "name"> = {
  cap: 30_000,
  measure: (text) => text.length,
  keepsContext: true,
  briefWithPrompt: false,
  skillPrefix: "/",
  ownsShell: () => false,
  sandboxFix: () => undefined,
  sessionId: () => undefined,
  launchFolder: () => undefined,
  pid: () => undefined,
  attended: () => true,
  readEvent: readCommonEvent,
  envelope(hook, reply, event) {
    const start = event?.source === "subagent" ? "SubagentStart" : "SessionStart";
    return commonEnvelope(hook === "prompt" ? "UserPromptSubmit" : start, reply);
  },
};
