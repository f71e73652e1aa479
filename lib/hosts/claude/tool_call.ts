// Claude Code's side of the `approve` hook: the tool call that it asks about, and the answers.
import { isObject, type Json } from "../../text/json.ts";
import { text } from "../host.ts";

export interface ToolCall {
  /** The user is about to be asked. Otherwise the call is only announced, and may be rewritten. */
  asking: boolean;
  /** The file that a Read opens. */
  file?: string;
  /** What a shell tool runs. */
  command?: string;
  powerShell: boolean;
  /** Set if a subagent makes the call. */
  agentId?: string;
  input: Json;
}

export function readToolCall({ hook_event_name, tool_name, tool_input, agent_id }: Json): ToolCall {
  const input = isObject(tool_input) ? tool_input : {};
  const powerShell = tool_name === "PowerShell";
  return {
    asking: hook_event_name === "PermissionRequest",
    file: tool_name === "Read" ? text(input.file_path) : undefined,
    command: powerShell || tool_name === "Bash" ? text(input.command) : undefined,
    powerShell,
    agentId: text(agent_id),
    input,
  };
}

/** Lets the call run without a question, with these changes to its input. */
export function allowCall({ input }: ToolCall, changes?: Json): string {
  const decision = { behavior: "allow", updatedInput: changes && { ...input, ...changes } };
  return JSON.stringify({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision } });
}

/** Changes the call's input, and leaves the decision to the host's rules. */
export function rewriteCall({ input }: ToolCall, changes: Json): string {
  const updatedInput = { ...input, ...changes };
  return JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput } });
}

/** Has the user asked about the call, whatever the permission mode. */
export function askFirst(permissionDecisionReason: string): string {
  const answer = {
    hookEventName: "PreToolUse",
    permissionDecision: "ask",
    permissionDecisionReason,
  };
  return JSON.stringify({ hookSpecificOutput: answer });
}
