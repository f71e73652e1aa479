import { GONE, HIDDEN } from "../notes/kinds.ts";
import { linkKey, pagePath } from "../notes/text.ts";
import { lastPart } from "../platform/paths.ts";
import type { IndexedNote } from "./entry.ts";
import { linkHash } from "./layout.ts";
import type { Notes } from "./notes.ts";

/** The links between notes, resolved as Obsidian does: by name, then by path, then by nearness. */
export class Graph {
  /** For each id, how many notes link to it. */
  readonly backlinks: Uint32Array;
  /** For each id that shares its file name, all the ids with that name. */
  #namesakes = new Map<number, number[]>();
  #places = new Map<number[], Map<string, number>>();
  /** Pairs of ids: from, to. */
  #edges: Int32Array;
  /** For each id, a linked list of the edges that lead to it. */
  #incoming?: { first: Int32Array; next: Int32Array };

  /** `counts` chooses the notes whose links are followed, since following all takes a while. */
  constructor(private notes: Notes, counts?: (id: number) => boolean) {
    const { flags, name: names, linkEnd } = notes.columns;
    const backlinks = this.backlinks = new Uint32Array(flags.length);
    const shared = new Uint8Array(flags.length);
    // An open-addressed table from a name's hash to the first id that has it.
    const mask = -1 >>> Math.clz32(flags.length * 2 + 1);
    const table = new Int32Array(mask + 1).fill(-1);
    for (let id = 0; id < flags.length; id++) {
      if (flags[id]! & GONE) continue;
      let slot = names[id]! & mask;
      while (table[slot]! >= 0 && names[table[slot]!] !== names[id]) slot = slot + 1 & mask;
      const first = table[slot]!;
      if (first < 0) table[slot] = id;
      else {
        const group = this.#namesakes.get(first) ?? [first];
        group.push(id);
        this.#namesakes.set(first, group).set(id, group);
        shared[first] = 1;
      }
    }
    const edges = new Int32Array(notes.segments.reduce((sum, { links }) => sum + links.length, 0));
    let count = 0;
    for (let part = 0; part < notes.segments.length; part++) {
      const { links } = notes.segments[part]!;
      for (let at = 0, from = notes.bases[part]!; at < links.length; at += 2) {
        while (linkEnd[from]! <= at) from++;
        if (counts && !counts(from)) continue;
        let slot = links[at]! & mask;
        let to = table[slot]!;
        while (to >= 0 && names[to] !== links[at]) to = table[slot = slot + 1 & mask]!;
        if (to >= 0 && shared[to]) to = this.#nearest(to, links[at + 1]!, from);
        if (to < 0 || to === from || (flags[to]! | flags[from]!) & HIDDEN) continue;
        backlinks[to]!++;
        edges[count++] = from;
        edges[count++] = to;
      }
    }
    this.#edges = edges.subarray(0, count);
  }

  /** The notes that link to any of these, or that one of them links to. */
  neighbours(notes: IndexedNote[]): Set<IndexedNote> {
    const found = new Set<IndexedNote>();
    const edges = this.#edges;
    const add = (at: number) => found.add(this.notes.entry(edges[at ^ 1]!));
    if (notes.length < 50) {
      for (const { id } of notes) for (let at = -1; (at = edges.indexOf(id, at + 1)) >= 0;) add(at);
    } else {
      const ids = new Set(notes.map(({ id }) => id));
      edges.forEach((id, at) => ids.has(id) && add(at));
    }
    return found;
  }

  /** The ids of the notes that link to a note. The first call makes a pass over all links. */
  linksTo({ id }: IndexedNote): number[] {
    if (!this.#incoming) {
      const first = new Int32Array(this.backlinks.length).fill(-1);
      const next = new Int32Array(this.#edges.length / 2);
      for (let edge = 0; edge < next.length; edge++) {
        const to = this.#edges[edge * 2 + 1]!;
        next[edge] = first[to]!;
        first[to] = edge;
      }
      this.#incoming = { first, next };
    }
    const { first, next } = this.#incoming;
    const ids: number[] = [];
    for (let edge = first[id]!; edge >= 0; edge = next[edge]!) ids.push(this.#edges[edge * 2]!);
    return ids;
  }

  /** The shortest link that leads to the note. */
  linkTo({ id, path }: IndexedNote): string {
    const short = lastPart(path);
    return (this.#namesakes.has(id) || short[0] === "_" ? path : short).slice(0, -3);
  }

  #nearest(namesake: number, link: number, from: number): number {
    const group = this.#namesakes.get(namesake)!;
    const places = this.#places.get(group) ?? this.#placesOf(group);
    const path = this.notes.paths[from]!;
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
      const near = places.get(`${link} ${path.slice(0, end + 1)}`);
      if (near !== undefined) return near;
    }
    return places.get(`${link} `) ?? -1;
  }

  /** For each way to link to a namesake, and each folder above it, the shallowest one. */
  #placesOf(group: number[]): Map<string, number> {
    const places = new Map<string, number>();
    const deepestFirst = group.map((id) => ({
      id,
      parts: pagePath(this.notes.paths[id]!).split("/"),
    }))
      .sort((a, b) => b.parts.length - a.parts.length || (`${a.parts}` < `${b.parts}` ? 1 : -1));
    for (const { id, parts } of deepestFirst) {
      parts.forEach((_, from) => {
        const link = linkHash(linkKey(parts.slice(from).join("/")));
        let folder = "";
        for (const part of parts.slice(0, from + 1)) {
          places.set(`${link} ${folder}`, id);
          folder += `${part}/`;
        }
      });
    }
    this.#places.set(group, places);
    return places;
  }
}
