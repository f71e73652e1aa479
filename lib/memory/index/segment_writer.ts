import { hash } from "../../text/hash.ts";
import { MINUTE } from "../../text/phrases.ts";
import { lastPart, linkKey } from "../../vault/links.ts";
import { parseNote } from "../../vault/parse_note.ts";
import { makeCard, summaryOf } from "./card.ts";
import { BARE, type Found, HIDDEN, KINDS } from "./entry.ts";
import { factsOf } from "./facts.ts";
import { bucketOf, checksum, HEADER, ROW } from "./layout.ts";
import { Postings } from "./postings.ts";

/** Text as whole words, filled up with spaces. */
function encode(text: string): Uint32Array {
  const bytes = new TextEncoder().encode(`${text}   `);
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
}

/** Turns notes into the words of one segment, as `layout.ts` describes it. */
export class SegmentWriter {
  readonly files: Found[] = [];
  #rows: number[] = [];
  #links: number[] = [];
  #cards: Uint32Array[] = [];
  #postings = new Postings();

  constructor(private version: number, private snippetChars: number) {}

  add(file: Found, text: string): void {
    const note = parseNote(file.path, text);
    const facts = factsOf(note);
    const row = new Array<number>(ROW.size).fill(0);
    let card = "";
    // Of a private note, the index keeps the path and nothing that the note says.
    if (facts.flags & HIDDEN) row[ROW.traits] = HIDDEN;
    else {
      const summary = summaryOf(note, this.snippetChars);
      card = JSON.stringify(makeCard(note, facts, summary, this.snippetChars));
      for (const link of note.links) this.#links.push(hash(lastPart(link)), hash(link));
      row[ROW.traits] = facts.flags | (summary ? 0 : BARE) | facts.priority << 16 |
        KINDS.indexOf(facts.kind) << 20;
      row[ROW.stated] = facts.stated / MINUTE;
      row[ROW.firstDue] = facts.firstDue / MINUTE;
      row[ROW.lastDue] = facts.lastDue / MINUTE;
      row[ROW.length] = this.#postings.add(note, this.files.length);
    }
    row[ROW.stamp] = file.stamp;
    row[ROW.modified] = file.modified;
    row[ROW.name] = hash(linkKey(lastPart(file.path)));
    row[ROW.linkEnd] = this.#links.length;
    this.#rows.push(...row);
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
    const tableAt = HEADER.size + this.#rows.length + this.#links.length;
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
    words.set(this.#rows, HEADER.size);
    words.set(this.#links, HEADER.size + this.#rows.length);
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
