import { MINUTE } from "../../text/phrases.ts";
import { lastPart, linkKey } from "../../vault/links.ts";
import { parseNote } from "../../vault/parse_note.ts";
import { makeCard, summaryOf } from "./card.ts";
import { BARE, HIDDEN, KINDS } from "./entry.ts";
import { factsOf } from "./facts.ts";
import {
  bucketOf,
  checksum,
  type Column,
  COLUMNS,
  type Found,
  HEADER,
  linkHash,
} from "./layout.ts";
import { Postings } from "./postings.ts";

/** Text as whole words, filled up with spaces. */
function encode(text: string): Uint32Array {
  const bytes = new TextEncoder().encode(`${text}   `);
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
}

/** A date before 1970 is kept as the earliest that a column holds, since 0 means none. */
function minutes(time: number): number {
  return time && Math.max(1, time / MINUTE);
}

/** Turns notes into the words of one segment, as `layout.ts` describes it. */
export class SegmentWriter {
  readonly files: Found[] = [];
  #rows: Partial<Record<Column, number>>[] = [];
  #links: number[] = [];
  #cards: Uint32Array[] = [];
  #postings = new Postings();

  constructor(private version: number, private snippetChars: number) {}

  add(file: Found, text: string): void {
    const note = parseNote(file.path, text);
    const facts = factsOf(note);
    const row: Partial<Record<Column, number>> = {
      stamp: file.stamp,
      size: Math.min(file.size, 0xffffffff),
      seconds: Math.floor(file.modified / 1000),
      millis: file.modified % 1000,
      name: linkHash(linkKey(lastPart(file.path))),
      flags: HIDDEN,
    };
    let card = "";
    // Of a private note, the index keeps the path and nothing that the note says.
    if (!(facts.flags & HIDDEN)) {
      const summary = summaryOf(note, this.snippetChars);
      card = JSON.stringify(makeCard(note, facts, summary, this.snippetChars));
      for (const link of note.links) this.#links.push(linkHash(lastPart(link)), linkHash(link));
      row.flags = facts.flags | (summary ? 0 : BARE);
      row.priority = facts.priority;
      row.kind = KINDS.indexOf(facts.kind);
      row.day = minutes(facts.day);
      row.stated = minutes(facts.stated);
      row.firstDue = minutes(facts.firstDue);
      row.lastDue = minutes(facts.lastDue);
      row.length = this.#postings.add(note, this.files.length);
    }
    row.linkEnd = this.#links.length;
    this.#rows.push(row);
    this.#cards.push(encode(card));
    this.files.push(file);
  }

  finish(): Uint32Array {
    const { words: postings, size } = this.#postings;
    let buckets = 16;
    while (buckets * 512 < size) buckets *= 2;
    // Block sizes first; then, summed up, where each block starts.
    const next = new Uint32Array(buckets + this.#cards.length + 1);
    for (let at = 0; at < size; at += 2) next[bucketOf(postings[at]!, buckets) + 1]! += 2;
    this.#cards.forEach((card, row) => next[buckets + row + 1] = card.length);
    for (let block = 1; block < next.length; block++) next[block]! += next[block - 1]!;
    const starts = next.slice();

    const paths = encode(this.files.map(({ path }) => `${path}\0`).join(""));
    const linksAt = HEADER.size + this.#rows.length * COLUMNS.length;
    const tableAt = linksAt + this.#links.length;
    const head = tableAt + (next.length - 1) * 2 + paths.length;
    const words = new Uint32Array(head + next.at(-1)!);
    const blocks = words.subarray(head);
    for (let at = 0; at < size; at += 2) {
      const to = (next[bucketOf(postings[at]!, buckets)]! += 2) - 2;
      blocks[to] = postings[at]!;
      blocks[to + 1] = postings[at + 1]!;
    }
    this.#cards.forEach((card, row) => blocks.set(card, starts[buckets + row]));
    for (let block = 0; block < starts.length - 1; block++) {
      words[tableAt + block * 2] = starts[block + 1]!;
      words[tableAt + block * 2 + 1] = checksum(blocks.subarray(starts[block], starts[block + 1]));
    }
    COLUMNS.forEach((name, at) =>
      words.set(this.#rows.map((row) => row[name] ?? 0), HEADER.size + at * this.#rows.length)
    );
    words.set(this.#links, linksAt);
    words.set(paths, head - paths.length);
    words[HEADER.version] = this.version;
    words[HEADER.head] = head;
    words[HEADER.rows] = this.files.length;
    words[HEADER.links] = this.#links.length;
    words[HEADER.buckets] = buckets;
    words[HEADER.checksum] = checksum(words.subarray(1, head));
    return words;
  }
}
