import { DAILY, type Facts } from "../notes/kinds.ts";
import type { Note } from "../notes/note.ts";
import { hash } from "../text/hash.ts";
import { camelParts, isUnspaced, words } from "../text/words.ts";
import { BOOKKEEPING } from "./card.ts";
import { FIELD, posting, rowOf } from "./layout.ts";
import { dayKey, exactKey, scopeKey, standsAlone, stemOf, STOP_WORDS, taskKey } from "./terms.ts";

/** Longer runs are hashes and encoded data. */
const MAX_WORD = 48;
/** Words of different fields are further apart than any phrase. */
const GAP = 8;

/** The postings of one term. */
export interface PostingList {
  key: number;
  /** How many notes have the term. */
  notes: number;
  postings: number[];
}

/** Gathers the terms of one segment's notes. */
export class Postings {
  readonly lists = new Map<number, PostingList>();
  /** Stemming is the costly part, so each spelling is stemmed once. A stop word has no list. */
  #byWord = new Map<string, PostingList | null>([...STOP_WORDS].map((word) => [word, null]));
  #row = 0;
  #position = 0;
  #length = 0;

  /** Adds a note. Returns its count of words, and the position at which each of its lines starts. */
  add(note: Note, facts: Facts, row: number): { length: number; positions: number[] } {
    [this.#row, this.#position, this.#length] = [row, 0, 0];
    const parts = note.path.split("/");
    const names = note.name === note.title ? note.aliases : [...note.aliases, note.name];
    const keys = [
      scopeKey(""),
      ...parts.map((_, at) => scopeKey(parts.slice(0, at + 1).join("/"))),
      exactKey(note.title, "title"),
      ...names.map((name) => exactKey(name, "alias")),
      ...facts.flags & DAILY
        ? [dayKey(facts.day), ...new Set(note.tasks.filter(({ due }) => due).map(taskKey))]
        : [],
    ];
    for (const key of keys) this.#push(this.#list(key), FIELD.body);
    for (const title of [note.title, ...note.aliases]) this.#field(title, FIELD.title);
    // Numbers in a path are ids and dates, and would match a query's numbers by chance.
    const inTitle = new Set(words(note.title));
    const inPath = words(note.path.slice(0, -3).replace(/\d+/g, " "));
    this.#field(inPath.filter((word) => !inTitle.has(word)).join(" "), FIELD.path);
    this.#field(note.tags.join(" "), FIELD.heading);
    for (const [key, values] of note.properties) {
      if (!BOOKKEEPING.test(key) || /type|status/.test(key)) {
        this.#field(values.join(" "), FIELD.body);
      }
    }
    const positions = note.lines.map(({ text, type }) => {
      if (type === "heading") this.#position += GAP;
      const start = this.#position;
      if (type === "heading") this.#field(text, FIELD.heading);
      else this.#text(text.length > 500 ? text.replace(/;base64,[\w+/=]+/g, "") : text, FIELD.body);
      return start;
    });
    return { length: this.#length, positions };
  }

  #field(text: string, field: number): void {
    this.#text(text, field);
    if (text) this.#position += GAP;
  }

  #text(text: string, field: number): void {
    const camel = camelParts(text);
    for (const word of words(text)) {
      // The parts of a name share its position, so that it stays next to its neighbours.
      for (const part of word.length <= MAX_WORD && camel.get(word) || []) {
        if (!STOP_WORDS.has(part)) this.#push(this.#list(hash(stemOf(part))), field);
      }
      let list = this.#byWord.get(word);
      if (list) this.#word(list, field);
      else if (list === null) {
        if (field === FIELD.title) this.#push(this.#list(hash(stemOf(word))), field);
      } else if (isUnspaced(word)) this.#unspaced(word, field);
      else if (word.length <= MAX_WORD) {
        this.#byWord.set(word, list = this.#list(hash(stemOf(word))));
        this.#word(list, field);
      }
    }
  }

  /** With no spaces to go by, each pair of characters is a term. */
  #unspaced(run: string, field: number): void {
    for (let at = 0; at < run.length; at++) {
      if (standsAlone(run[at]!) || run.length === 1) this.#push(this.#list(hash(run[at]!)), field);
      if (at < run.length - 1) this.#word(this.#list(hash(run.slice(at, at + 2))), field);
    }
  }

  #list(key: number): PostingList {
    let list = this.lists.get(key);
    if (!list) this.lists.set(key, list = { key, notes: 0, postings: [] });
    return list;
  }

  #word(list: PostingList, field: number): void {
    this.#push(list, field);
    this.#position++;
    this.#length++;
  }

  #push(list: PostingList, field: number): void {
    const { postings } = list;
    if (!postings.length || rowOf(postings[postings.length - 1]!) !== this.#row) list.notes++;
    postings.push(posting(this.#row, this.#position, field));
  }
}
