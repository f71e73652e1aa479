import type { ListedNote } from "../../vault/walk.ts";
import { type Found, MAX_ROWS } from "./layout.ts";
import type { Segment } from "./segment.ts";

/** Marks the rows that still describe their files, and returns the files that no row describes. */
export function markLive(segments: Segment[], files: ListedNote[]): Found[] {
  const changed: Found[] = [];
  let places: Map<string, number> | undefined;
  let segment = segments[0];
  let row = -1;
  for (let at = 0; at < files.length; at++) {
    const file = files[at]!;
    const { stamp } = file;
    // Rows were written in the order of the walk, so the next one is nearly always the right one.
    if (segment?.paths[++row] !== file.path || segment.stamps[row] !== stamp) {
      const place = (places ??= placesOf(segments)).get(file.path) ?? -MAX_ROWS;
      segment = segments[place / MAX_ROWS | 0];
      row = place % MAX_ROWS;
    }
    if (segment?.stamps[row] === stamp) segment.live[row] = 1;
    else changed.push({ ...file, stamp: file.settled ? stamp : "" });
  }
  return changed;
}

/** For each path, its newest row. */
function placesOf(segments: Segment[]): Map<string, number> {
  const places = new Map<string, number>();
  segments.forEach(({ paths }, at) => {
    for (let row = 0; row < paths.length; row++) places.set(paths[row]!, at * MAX_ROWS + row);
  });
  return places;
}
