import { clip } from "./format.ts";

/** The size of a text in the units in which a host states its cap. */
export type Measure = (text: string) => number;

/** Gives a text in about `chars` characters or fewer. */
export type Render = (chars: number) => string | Promise<string>;

/** The text within `room`; "" if not even its shortest form fits. */
export async function fit(render: Render, room: number, measure: Measure): Promise<string> {
  let chars = room;
  // A character can take several of the host's units, so the first try may be too long.
  for (let tries = 1; tries < 8; tries++) {
    const text = await render(chars);
    const size = measure(text);
    if (size <= room) return text;
    chars = Math.floor(Math.min(chars, text.length) * room / size) - 10 * tries * tries;
  }
  return "";
}

/**
 * Fits texts that will be joined by blank lines into `room`. Short ones stay whole, and the long
 * ones share the rest evenly.
 */
export async function share(renders: Render[], room: number, measure: Measure): Promise<string[]> {
  const sized = await Promise.all(renders.map(async (render, at) => {
    const text = await render(room);
    return { render, at, text, size: measure(text) };
  }));
  const texts: string[] = [];
  let waiting = renders.length;
  for (const { render, at, text, size } of sized.sort((a, b) => a.size - b.size)) {
    const portion = Math.floor(room / waiting--) - 2;
    texts[at] = size <= portion ? text : await fit(render, portion, measure);
    if (texts[at]) room -= measure(texts[at]) + 2;
  }
  return texts;
}

/** As many of the lines as fit, from the first, and then `more`'s line about the others. */
export function firstLines(
  lines: string[],
  room: number,
  more: (left: number) => string,
  measure: Measure = (text) => text.length,
): string[] {
  if (lines.reduce((sum, line) => sum + measure(line) + 1, 0) <= room) return lines;
  room -= measure(more(lines.length)) + 1;
  const shown = lines.filter((line) => room >= 0 && (room -= measure(line) + 1) >= 0);
  return [...shown, more(lines.length - shown.length)];
}

/** The start of a text, ending with a whole line where that costs little. */
export function head(text: string, chars: number): string {
  if (text.length <= chars) return text;
  const end = text.lastIndexOf("\n", chars);
  return end > chars * 0.7 ? text.slice(0, end) : clip(text, chars);
}
