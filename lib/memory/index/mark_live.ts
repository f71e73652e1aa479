import type { Deadline } from "../../platform/deadline.ts";
import { isSettled, stampOf, stat } from "../../platform/files.ts";
import { type Found, MAX_ROWS, stampWord, UNSETTLED } from "./layout.ts";
import type { Segment } from "./segment.ts";

export interface Comparison {
  /** The notes that no row describes as they are now. */
  changed: Found[];
  /** How many others there are. */
  current: number;
  /** False if the deadline passed first. */
  checked: boolean;
}

/** Compares each file with its row, and marks the rows that still hold. */
export function markLive(
  segments: Segment[],
  vault: string,
  paths: string[],
  deadline: Deadline,
): Comparison {
  const changed: Found[] = [];
  let places: Map<string, number> | undefined;
  let segment = segments[0];
  let [row, current] = [-1, 0];
  for (let at = 0; at < paths.length; at++) {
    if (at % 256 === 255 && deadline() <= 0) return { changed, current, checked: false };
    const path = paths[at]!;
    const info = stat(`${vault}/${path}`);
    if (!info?.isFile) continue;
    const modified = info.mtime?.getTime() ?? 0;
    const stamp = stampWord(stampOf(info));
    // Rows were written in the order of the walk, so the next one is nearly always the right one.
    if (segment?.paths[++row] !== path || segment.columns.stamp[row] !== stamp) {
      const place = (places ??= placesOf(segments)).get(path) ?? -MAX_ROWS;
      segment = segments[place / MAX_ROWS | 0];
      row = place % MAX_ROWS;
    }
    if (segment?.columns.stamp[row] === stamp) {
      segment.live[row] = 1;
      current++;
    } else {
      const settled = isSettled(info);
      changed.push({ path, size: info.size, modified, stamp: settled ? stamp : UNSETTLED });
    }
  }
  return { changed, current, checked: true };
}

/** For each path, its newest row. */
function placesOf(segments: Segment[]): Map<string, number> {
  const places = new Map<string, number>();
  segments.forEach(({ paths }, at) => {
    for (let row = 0; row < paths.length; row++) places.set(paths[row]!, at * MAX_ROWS + row);
  });
  return places;
}
