/** Themes use the other characters in a checkbox for quotes, ideas and the like. */
const STATES = { open: " /?!<", done: "xX✓✔", cancelled: "-", moved: ">" } as const;

export interface Checkbox {
  /** The character in it. */
  mark: string;
  state: keyof typeof STATES | "other";
  /** The text after it. */
  rest: string;
}

/** The checkbox that a list item's text begins with. `[]` is an open one. */
export function readCheckbox(text: string): Checkbox | undefined {
  const box = /^\[([^\]]?)\](?:\s+|$)/.exec(text);
  if (!box) return undefined;
  const mark = box[1] || " ";
  const states = Object.keys(STATES) as (keyof typeof STATES)[];
  const state = states.find((state) => STATES[state].includes(mark)) ?? "other";
  return { mark, state, rest: text.slice(box[0].length) };
}
