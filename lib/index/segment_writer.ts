import { datedEntries } from "../notes/dated.ts";
import { factsOf } from "../notes/facts.ts";
import type { VaultFormats } from "../notes/formats.ts";
import {
  BARE,
  CONCERNS_PROJECTS,
  DAILY,
  HAS_DATED,
  HIDDEN,
  HISTORY,
  KINDS,
} from "../notes/kinds.ts";
import { parseNote } from "../notes/note.ts";
import { summaryOf } from "../notes/standing.ts";
import { linkKey } from "../notes/text.ts";
import { traitsOf } from "../notes/traits.ts";
import { lastPart } from "../platform/paths.ts";
import { localDay } from "../text/dates.ts";
import { MINUTE } from "../text/format.ts";
import { hash } from "../text/hash.ts";
import { encodeText, writeBlock } from "./cache_file.ts";
import { handoffCard, makeCard } from "./card.ts";
import type { NoteSource } from "./entry.ts";
import {
  type Column,
  COLUMNS,
  type Found,
  HEADER,
  HEADER_WORDS,
  linkHash,
  PAGE_TERMS,
  PAGE_WORDS,
  type SegmentHeader,
} from "./layout.ts";
import { type PostingList, Postings } from "./postings.ts";

/** A date before 1970 is kept as the earliest that a column holds, since 0 means none. */
function minutes(time: number): number {
  return time && Math.max(1, time / MINUTE);
}

/** The lists on enough pages that none overflows, so that one read finds any term. */
function paginate(lists: PostingList[]): PostingList[][] {
  for (
    let count = Math.ceil(lists.length * 2 / PAGE_TERMS) + 1;;
    count += 1 + (count >> 3)
  ) {
    const pages = Array.from({ length: count }, (): PostingList[] => []);
    if (
      lists.every((list) => pages[list.key % count]!.push(list) <= PAGE_TERMS)
    ) return pages;
  }
}

/** Turns notes into the words of one segment, as `layout.ts` describes it. */
export class SegmentWriter {
  readonly files: Found[] = [];
  #rows: Partial<Record<Column, number>>[] = [];
  #links: number[] = [];
  #records: Uint32Array[] = [];
  #postings = new Postings();

  constructor(
    private version: number,
    private snippetChars: number,
    private formats?: VaultFormats,
  ) {}

  add(file: Found, text: string): void {
    const note = parseNote(file.path, text, this.formats);
    const facts = factsOf(note, this.formats);
    const traits = traitsOf(note);
    const kept = traits.marked || traits.memberOf ? traits : null;
    const row: Partial<Record<Column, number>> = {
      size: Math.min(file.size, 0xffffffff),
      seconds: Math.floor(file.modified / 1000),
      millis: file.modified % 1000,
      name: linkHash(lastPart(linkKey(file.path))),
      flags: HIDDEN,
      // Each save adds to a history, which bears on no project.
      shape: facts.flags & HISTORY ? 0 : hash(JSON.stringify(kept), hash(file.path)),
    };
    let records: unknown[] = [null, null];
    // Of a private note, the index keeps the path and nothing that the note says.
    if (!(facts.flags & HIDDEN)) {
      const summary = summaryOf(note, this.snippetChars);
      const { length, positions } = this.#postings.add(note, facts, this.files.length);
      const card = makeCard(note, facts, summary, this.snippetChars);
      if (facts.kind === "handoff") {
        const day = localDay(facts.stated || file.modified);
        card.handoff = handoffCard(note, text, day, this.snippetChars);
      }
      const lineCount = note.body.split("\n").length;
      const source: NoteSource = {
        path: file.path,
        stamp: file.stamp,
        stated: facts.stated,
        flags: facts.flags,
        ended: card.ended,
        numbers: note.lines.map(({ number }) => number - lineCount),
        positions,
        gist: facts.flags & DAILY ? card.done || card.summary : undefined,
      };
      records = [card, source];
      for (const link of note.links) this.#links.push(linkHash(lastPart(link)), linkHash(link));
      row.flags = facts.flags | (summary ? 0 : BARE) | (datedEntries(note).length ? HAS_DATED : 0);
      row.priority = facts.priority;
      row.kind = KINDS.indexOf(facts.kind);
      row.length = length;
      for (const date of ["stated", "day", "firstDue", "lastDue"] as const) {
        row[date] = minutes(facts[date]);
      }
    }
    if (kept) row.flags! |= CONCERNS_PROJECTS;
    row.linkEnd = this.#links.length;
    this.#rows.push(row);
    for (const record of [...records, kept]) this.#records.push(encodeText(JSON.stringify(record)));
    this.files.push(file);
  }

  finish(): Uint32Array {
    const lists = [...this.#postings.lists.values()];
    const pages = paginate(lists);
    const headParts = [
      ...COLUMNS.map((name) => this.#rows.map((row) => row[name] ?? 0)),
      this.#links,
      encodeText(
        [...this.files.map(({ path }) => path), ...this.files.map(({ stamp }) => stamp), ""].join(
          "\0",
        ),
      ),
    ];
    const head = headParts.reduce((sum, part) => sum + part.length, 1);
    const tableAt = HEADER_WORDS + head + pages.length * PAGE_WORDS;
    let end = tableAt + this.#records.length + 1;
    const size = [...lists.map(({ postings }) => postings), ...this.#records]
      .reduce((sum, block) => sum + 1 + block.length, end);
    const words = new Uint32Array(size);

    pages.forEach((page, number) => {
      const entries = new Uint32Array(PAGE_WORDS - 1);
      page.forEach(({ key, notes, postings }, slot) => {
        entries.set([key, notes, end, postings.length + 1], slot * 4);
        end = writeBlock(words, end, postings);
      });
      writeBlock(words, HEADER_WORDS + head + number * PAGE_WORDS, entries);
    });
    words[tableAt] = end;
    this.#records.forEach((record, at) =>
      words[tableAt + at + 1] = end = writeBlock(words, end, record)
    );
    writeBlock(words, HEADER_WORDS, ...headParts);
    const header: SegmentHeader = {
      version: this.version,
      size,
      rows: this.files.length,
      searchable: this.#rows.filter(({ flags }) => !(flags! & HIDDEN)).length,
      words: this.#rows.reduce((sum, { length }) => sum + (length ?? 0), 0),
      links: this.#links.length,
      head,
      pages: pages.length,
    };
    writeBlock(words, 0, HEADER.map((name) => header[name]));
    return words;
  }
}
