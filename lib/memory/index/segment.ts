import { COLUMNS, type Columns, type Found } from "./layout.ts";
import type { SegmentFile } from "./segment_file.ts";

/** A segment with its head read: what it knows of every note. */
export class Segment {
  readonly paths: string[];
  readonly stamps: string[];
  readonly links: Uint32Array;
  readonly columns = {} as Columns;
  /** For each row, 1 if it describes its file as that is now. */
  readonly live: Uint8Array;

  constructor(readonly file: SegmentFile) {
    const { rows, links } = file.header;
    const head = file.head();
    let at = 0;
    const take = (count: number): Uint32Array => head.subarray(at, at += count);
    for (const name of COLUMNS) this.columns[name] = take(rows);
    this.links = take(links);
    const texts = new TextDecoder().decode(head.subarray(at)).split("\0", rows * 2);
    this.stamps = texts.splice(rows);
    this.paths = texts;
    this.live = new Uint8Array(rows);
  }

  /** The file as it was when the row was made. */
  found(row: number): Found {
    const { size, seconds, millis } = this.columns;
    const modified = seconds[row]! * 1000 + millis[row]!;
    return { path: this.paths[row]!, size: size[row]!, modified, stamp: this.stamps[row]! };
  }
}
