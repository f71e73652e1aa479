import { isObject, type Json } from "../../text/json.ts";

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
