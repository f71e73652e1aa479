import type { Cut } from "../journal/state.ts";
import type { TranscriptFormat } from "../journal/transcript.ts";
import type { Env } from "../platform/io.ts";
import type { Json } from "../text/json.ts";

/** A hook's payload in the same terms for every host. Any field may be missing. */
export interface HookEvent {
  sessionId?: string;
  /** Set if the call comes from one of the session's subagents. */
  agentId?: string;
  /** The agent's current folder, which follows its `cd`. */
  cwd?: string;
  /** The launch folder, where the payload names it. */
  launch?: string;
  transcript?: string;
  prompt?: string;
  /** Why the session starts: startup, resume, clear, compact, fork or subagent. */
  source?: string;
  /** The session is ending. */
  ended?: boolean;
  lastReply?: string;
  /** The turn has stopped before its end. */
  cut?: Cut;
  /** Background commands or subagents are still at work. */
  busy?: boolean;
  /** The host is dropping what was injected, and will send no session start afterwards. */
  dropsContext?: boolean;
}

export interface Reply {
  /** For the model. */
  context?: string;
  /** One line for the user. */
  notice?: string;
  /** Further lines for the user, as far as there is room. */
  lines?: string[];
  /** A whole answer in the host's own format, to print in place of the envelope. */
  raw?: string;
}

export type HookName = "prompt" | "session-start" | "statusline" | "checkpoint" | "approve";

/** All that the hooks need to know of a host. */
export interface Host {
  /** Its key in `HOSTS`, which is also the value of `--host`. */
  name: string;
  /** The most that one hook can inject, in the units of `measure`. */
  cap: number;
  measure(text: string): number;
  /** Injected text stays in the conversation. If not, every turn needs it again. */
  keepsContext: boolean;
  /** The host loses start-up output, so a session's first prompt brings the brief. */
  briefWithPrompt: boolean;
  /** The agent's shell commands are not told their session, so the prompt hook acts on `/ctx`. */
  anonymousShell?: boolean;
  /** It has no settings for one folder, so `init` always wires it for the user. */
  alwaysGlobal?: boolean;
  /** What the user types before a skill's name. */
  skillPrefix: string;
  /** A skill also runs when it is named in the middle of a sentence. */
  skillsInSentence?: boolean;
  /** How to read its transcripts, if it names one in its payloads. */
  transcript?: TranscriptFormat;
  /** Whether a shell with these variables is this host's agent's. */
  ownsShell(env: Env): boolean;
  /** What lets the agent's shell write the folder, if this host's sandbox may be in the way. */
  sandboxFix(folder: string, env: Env): string | undefined;
  sessionId(env: Env): string | undefined;
  /** The subagent whose shell has these variables, where the host tells it. */
  subagentId?(env: Env): string | undefined;
  launchFolder(env: Env): string | undefined;
  pid(env: Env): number | undefined;
  /** A person is there to read the answer. */
  attended(env: Env): boolean;
  /** For a chat that others may read, the ids by which a config can name it, nearest first. */
  chatIds?(sessionId: string | undefined): string[];
  readEvent(payload: Json): HookEvent;
  envelope(hook: HookName, reply: Reply, event?: HookEvent): string;
}

export function text(value: unknown): string | undefined {
  return typeof value === "string" && value ? value : undefined;
}

/** The payload fields that every host with command hooks shares. */
export function readCommonEvent(payload: Json): HookEvent {
  const name = payload.hook_event_name;
  return {
    sessionId: text(payload.session_id),
    agentId: text(payload.agent_id),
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
