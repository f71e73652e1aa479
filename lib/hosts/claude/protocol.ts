import {
  isStepDone,
  planFrom,
  type Step,
  type TranscriptFormat,
} from "../../journal/transcript.ts";
import { isObject, type Json, objectOf, objectsIn, textIn } from "../../text/json.ts";
import { COMMON, type Host, readCommonEvent, text } from "../host.ts";

const EDITORS: unknown[] = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
const READERS: unknown[] = ["Read", "Glob", "Grep", "WebFetch", "WebSearch"];

function request(content: unknown, origin: unknown): Step[] {
  const text = textIn(content);
  if (!text || (objectOf(origin).kind ?? "human") !== "human") return [];
  if (text.startsWith("<command-message>")) {
    const skill = ["name", "args"].map((tag) => text.split(`<command-${tag}>`)[1]?.split("</", 1));
    return [{ request: skill.join(" ").trim() }];
  }
  if (text.startsWith("[Request interrupted")) return [{ cut: "interruption" }];
  if (/^<(?:local-command-|bash-|command-name|task-notif)/.test(text)) return [];
  // A paste would fill the recap and push out what was asked.
  const [typed = "", ...pastes] = text.split("<pasted_content");
  const after = pastes.map((rest) => rest.split(/<\/pasted_content[^>]{0,40}>/)[1] ?? "");
  return [{ request: [typed, ...after].join("[pasted text]") }];
}

/** What a call does to the plan, if its tool is one for planning. */
function planning(name: unknown, input: Json): Step[] | undefined {
  if (name === "TodoWrite") return [planFrom(input.todos, "content")];
  if (name === "ExitPlanMode") {
    return text(input.plan) ? [{ plan: [{ text: text(input.plan) }] }] : [];
  }
  // A new task gets its id only with the result.
  if (name === "TaskCreate") return [];
  if (name !== "TaskUpdate") return undefined;
  const done = input.status === undefined ? undefined : isStepDone(input.status);
  return [{ planStep: { id: String(input.taskId), text: text(input.subject), done } }];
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
      const { id, subject, status } = objectOf(objectOf(line.toolUseResult).task);
      if (text(subject) && !line.isSidechain) {
        return [{ planStep: { id: String(id), text: text(subject), done: isStepDone(status) } }];
      }
      return results.filter(({ is_error }) => is_error).map((part) => ({
        failed: part.tool_use_id,
      }));
    }
    if (line.type !== "assistant") return [];
    if (line.isApiErrorMessage) return line.isSidechain ? [] : [{ cut: "error" }];
    const reply = line.isSidechain ? "" : textIn(content);
    const calls = parts.filter(({ name }) => name !== undefined && !READERS.includes(name));
    const edits = calls.flatMap(({ id, name, input }): Step[] => {
      const planned = planning(name, objectOf(input));
      if (planned) return line.isSidechain ? [] : planned;
      if (!EDITORS.includes(name)) return [{ ranCommand: true }];
      const edited = objectOf(input).file_path ?? objectOf(input).notebook_path;
      return typeof edited === "string" ? [{ edited, call: id }] : [];
    });
    return reply ? [{ reply }, ...edits] : edits;
  },
};

export const host: Host = {
  ...COMMON,
  name: "claude",
  cap: 10_000,
  transcript: format,
  ownsShell: (env) => env("CLAUDE_CODE_SESSION_ID") !== undefined,
  sandboxFix: (folder, env) =>
    env("SANDBOX_RUNTIME") &&
    "Claude Code's Bash sandbox is in the way. Run ctxhook as a command of its own, with no pipe " +
      "or second command. If that fails too, the user can run `ctxhook init` again from a path " +
      `without spaces, or add ${folder} to sandbox.filesystem.allowWrite.`,
  sessionId: (env) => env("CLAUDE_CODE_SESSION_ID"),
  launchFolder: (env) => env("CLAUDE_PROJECT_DIR"),
  pid: (env) => Number(env("CLAUDE_PID")) || undefined,
  attended: (env) => env("CLAUDE_CODE_SESSION_ATTENDED") !== "0",
  readEvent(payload) {
    const { project_dir, current_dir } = isObject(payload.workspace)
      ? payload.workspace
      : {} as Record<string, unknown>;
    const event = readCommonEvent(payload);
    return {
      ...event,
      cwd: event.cwd ?? text(current_dir),
      launch: text(project_dir),
      // The last message is then the error's, and not the agent's.
      ...payload.hook_event_name === "StopFailure" && { cut: "error", lastReply: undefined },
      busy: Array.isArray(payload.background_tasks) && payload.background_tasks.length > 0,
    };
  },
};

/** What a statusline payload says of the session. Any field can be null or missing. */
export interface Usage {
  percent?: number;
  dollars?: number;
  added?: number;
  removed?: number;
  model?: string;
}

export function readUsage(payload: Json): Usage {
  const field = (group: string, key: string): unknown =>
    isObject(payload[group]) ? payload[group][key] : undefined;
  const number = (value: unknown): number | undefined =>
    typeof value === "number" ? value : undefined;
  const model = field("model", "display_name") ?? field("model", "id") ?? payload.model;
  return {
    percent: number(field("context_window", "used_percentage")),
    dollars: number(field("cost", "total_cost_usd")),
    added: number(field("cost", "total_lines_added")),
    removed: number(field("cost", "total_lines_removed")),
    model: typeof model === "string" ? model : undefined,
  };
}
