import type { Colour, Paint } from "../platform/io.ts";
import { width } from "../text/width.ts";

const PARTS = ["folder", "project", "branch", "context", "cost", "lines", "model"] as const;

export type StatusPart = typeof PARTS[number];

/** Each part's bare text. A missing one is left out. */
export type Status = Partial<Record<StatusPart, string>>;

/** The order in which parts give way in a narrow terminal. */
const DROPPED: StatusPart[] = ["lines", "cost", "model", "branch", "context", "folder"];

function layout(status: Status, paint: Paint): string {
  const show = (part: StatusPart, colour: Colour, before = "", after = ""): string =>
    status[part] ? paint(colour, before + status[part] + after) : "";
  const join = (glue: string, ...texts: string[]): string => texts.filter(Boolean).join(glue);
  const used = parseInt(status.context ?? "0");
  const place = join(
    " ",
    show("folder", "cyan"),
    show("project", "magenta", "⟨", "⟩"),
    show("branch", "blue", "git:(", ")"),
  );
  const context = show("context", used >= 80 ? "red" : used >= 60 ? "yellow" : "green", "ctx: ");
  return join(
    " ",
    join(" | ", place, context, show("cost", "yellow"), show("lines", "green")),
    show("model", "dim", "[", "]"),
  );
}

/** The line within `columns`. The project is the last part to go. */
export function renderStatus(given: Status, columns: number, paint: Paint): string {
  const status = { ...given };
  const over = (): number =>
    columns === Infinity ? 0 : width(layout(status, (_, text) => text)) - columns;
  const last = status.project ? "project" : "folder";
  for (const part of DROPPED) if (part !== last && over() > 0) delete status[part];
  const chars = [...status[last] ?? ""].slice(0, Math.min(columns, 1000));
  while (over() > 0 && status[last]) {
    status[last] = chars.pop() && chars.length ? `${chars.join("")}…` : "";
  }
  return layout(status, paint);
}

/** Fills `{part}` in a template. With no part to show it gives nothing, not bare punctuation. */
export function formatStatus(template: string, status: Status): string {
  const named = PARTS.filter((part) => template.includes(`{${part}}`));
  if (named.length && !named.some((part) => status[part])) return "";
  return template.replace(
    /\{(\w+)\}/g,
    (whole, part: StatusPart) => named.includes(part) ? status[part] ?? "" : whole,
  );
}
