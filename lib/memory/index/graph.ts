import { hash } from "../../text/hash.ts";
import { lastPart, linkKey } from "../../vault/links.ts";
import { type Entry, HIDDEN } from "./entry.ts";

/** The links between notes, resolved as Obsidian does: by name, then by path, then by nearness. */
export class Graph {
  /** For each id, how many notes link to it. */
  readonly backlinks: Uint32Array;
  #named = new Map<number, Entry>();
  #namesakes = new Map<number, Entry[]>();
  #places = new Map<number, Map<string, Entry>>();
  /** Pairs of ids: from, to. */
  #edges: number[] = [];

  constructor(private notes: Entry[]) {
    this.backlinks = new Uint32Array(notes.length);
    for (const note of notes) {
      const other = this.#named.get(note.name);
      if (!other) this.#named.set(note.name, note);
      else if (!this.#namesakes.get(note.name)?.push(note)) {
        this.#namesakes.set(note.name, [other, note]);
      }
    }
    for (const from of notes) {
      const { segment, row } = from;
      for (let at = segment.linkStart(row), end = segment.linkStart(row + 1); at < end; at += 2) {
        const name = segment.links[at]! | 0;
        const to = this.#namesakes.has(name)
          ? this.#nearest(name, segment.links[at + 1]!, from)
          : this.#named.get(name);
        if (!to || to === from || to.flags & HIDDEN) continue;
        this.backlinks[to.id]!++;
        this.#edges.push(from.id, to.id);
      }
    }
  }

  /** The notes that link to any of these, or that one of them links to. */
  neighbours(notes: Entry[]): Set<Entry> {
    const found = new Set<Entry>();
    const chosen = new Uint8Array(this.notes.length);
    for (const { id } of notes) chosen[id] = 1;
    const edges = notes.length ? this.#edges : [];
    for (let at = 0; at < edges.length; at++) {
      if (chosen[edges[at]!]) found.add(this.notes[edges[at ^ 1]!]!);
    }
    return found;
  }

  /** The shortest link that leads to the note. */
  linkTo({ name, path }: Entry): string {
    const short = lastPart(path);
    return (this.#namesakes.has(name) || short[0] === "_" ? path : short).slice(0, -3);
  }

  #nearest(name: number, link: number, { path }: Entry): Entry | undefined {
    const places = this.#places.get(name) ?? this.#placesOf(name);
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
      const near = places.get(`${link} ${path.slice(0, end + 1)}`);
      if (near) return near;
    }
    return places.get(`${link} `);
  }

  /** For each way to link to a namesake, and each folder above it, the shallowest one. */
  #placesOf(name: number): Map<string, Entry> {
    const places = new Map<string, Entry>();
    const depth = ({ path }: Entry): number => path.split("/").length;
    const deepestFirst = this.#namesakes.get(name)!
      .sort((a, b) => depth(b) - depth(a) || (a.path < b.path ? 1 : -1));
    for (const note of deepestFirst) {
      const parts = note.path.split("/");
      parts.forEach((_, from) => {
        const link = hash(linkKey(parts.slice(from).join("/")));
        let folder = "";
        for (const part of parts.slice(0, from + 1)) {
          places.set(`${link} ${folder}`, note);
          folder += `${part}/`;
        }
      });
    }
    this.#places.set(name, places);
    return places;
  }
}
