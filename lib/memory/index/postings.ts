import { hash } from "../../text/hash.ts";
import { headingText } from "../../vault/lines.ts";
import type { Note } from "../../vault/parse_note.ts";
import { BOOKKEEPING } from "./card.ts";
import { FIELD, MAX_POSITION, ROW_SHIFT } from "./layout.ts";
import { exactKey, scopeKey, standsAlone, STOP_WORDS } from "./terms.ts";
import { isUnspaced, stem as stemOf, words } from "../../text/words.ts";

/** Longer runs are hashes and encoded data. */
const MAX_WORD = 48;
/** Words of different fields are further apart than any phrase. */
const GAP = 8;

/** Gathers the terms of one segment's notes, in the order of their places. */
export class Postings {
  words = new Uint32Array(1 << 14);
  size = 0;
  /** Stemming is the costly part, so each spelling is stemmed once. */
  #terms = new Map<string, number>();
  #row = 0;
  #position = 0;
  #length = 0;

  /** Adds a note and returns the count of its words. */
  add(note: Note, row: number): number {
    [this.#row, this.#position, this.#length] = [row, 0, 0];
    const parts = note.path.split("/");
    for (let depth = 0; depth <= parts.length; depth++) {
      this.#push(scopeKey(parts.slice(0, depth).join("/")), FIELD.body);
    }
    this.#push(exactKey(note.title), FIELD.title);
    this.#text(note.title, FIELD.title);
    for (const alias of note.aliases) {
      this.#push(exactKey(alias), FIELD.alias);
      this.#text(alias, FIELD.alias);
    }
    if (note.name !== note.title) this.#push(exactKey(note.name), FIELD.alias);
    // Numbers in a path are ids and dates, and would match a query's numbers by chance.
    const inTitle = new Set(words(note.title));
    const inPath = words(note.path.slice(0, -3).replace(/\d+/g, " "));
    this.#text(inPath.filter((word) => !inTitle.has(word)).join(" "), FIELD.body);
    this.#text(note.tags.join(" "), FIELD.heading);
    for (const [key, values] of note.fields) {
      if (!BOOKKEEPING.test(key) || /type|status/.test(key)) {
        this.#text(values.join(" "), FIELD.body);
      }
    }
    let passage = "";
    for (const { text, code } of note.lines) {
      const heading = code ? undefined : headingText(text);
      if (heading) {
        this.#text(passage, FIELD.body);
        this.#text(heading, FIELD.heading);
        passage = "";
      } else passage += `${text.length > 500 ? text.replace(/;base64,[\w+/=]+/g, "") : text}\n`;
    }
    this.#text(passage, FIELD.body);
    return this.#length;
  }

  #text(text: string, field: number): void {
    if (!text) return;
    for (const word of words(text)) {
      let term = this.#terms.get(word);
      if (term === undefined) {
        if (isUnspaced(word)) {
          this.#unspaced(word, field);
          continue;
        }
        if (word.length > MAX_WORD) continue;
        term = STOP_WORDS.has(word) ? 0 : hash(stemOf(word)) | 0;
        this.#terms.set(word, term);
      }
      if (term) this.#word(term, field);
      else if (field >= FIELD.title) this.#push(hash(stemOf(word)), field);
    }
    this.#position += GAP;
  }

  /** With no spaces to go by, each pair of characters is a term. */
  #unspaced(run: string, field: number): void {
    for (let at = 0; at < run.length; at++) {
      if (standsAlone(run[at]!) || run.length === 1) this.#push(hash(run[at]!), field);
      if (at < run.length - 1) this.#word(hash(run.slice(at, at + 2)), field);
    }
  }

  #word(term: number, field: number): void {
    this.#push(term, field);
    this.#position++;
    this.#length++;
  }

  #push(term: number, field: number): void {
    if (this.size === this.words.length) {
      const larger = new Uint32Array(this.size * 2);
      larger.set(this.words);
      this.words = larger;
    }
    this.words[this.size++] = term;
    this.words[this.size++] = this.#row << ROW_SHIFT | Math.min(this.#position, MAX_POSITION) << 2 |
      field;
  }
}
