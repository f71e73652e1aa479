import type { Io } from "./io.ts";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 };

export type Colour = keyof typeof CODES;
export type Paint = (colour: Colour, text: string) => string;

export function painter(enabled: boolean): Paint {
  return (colour, text) => enabled && text ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text;
}

/** Colours stdout on a terminal only, and never under `NO_COLOR`. */
export function terminalPainter(io: Io): Paint {
  return painter(io.isTerminal("stdout") && !io.env("NO_COLOR"));
}
