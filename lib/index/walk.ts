import type { Deadline } from "../platform/deadline.ts";
import { Failure } from "../platform/failure.ts";
import { isSettled, listFolder, stampOf, stat } from "../platform/files.ts";

export const MAX_NOTES = 200_000;

/** A Markdown file. Its path is from the vault, with forward slashes. */
export interface ListedNote {
  path: string;
  size: number;
  modified: number;
  /** Changes whenever the file does, provided that the file is `settled`. */
  stamp: string;
  settled: boolean;
}

/** What a folder holds, or a whole walk. Shallower paths come first. */
interface Contents {
  notes: ListedNote[];
  /** Notes of which iCloud has left only a placeholder. */
  evicted: string[];
  /** Symbolic links. None is followed: what one leads to inside the vault is found anyway. */
  links: string[];
}

export interface VaultListing extends Contents {
  /** False if the deadline passed before every folder was listed. */
  complete: boolean;
}

/**
 * Lists the notes below the real folder `vault`. Each folder is read from disk once, so discovery
 * and the search index can both walk the vault for the price of one walk.
 */
export class VaultFiles {
  #folders = new Map<string, Contents & { folders: string[] }>();

  constructor(readonly vault: string) {}

  /** Leaves out dot-files, `node_modules` and what `skip` names. Throws past `limit` notes. */
  walk(deadline: Deadline, skip?: (folder: string) => boolean, limit = MAX_NOTES): VaultListing {
    const all: VaultListing = { notes: [], evicted: [], links: [], complete: false };
    const queue = [""];
    for (const folder of queue) {
      const contents = deadline() > 0 &&
        (this.#folders.get(folder) ?? this.#list(folder, deadline));
      if (!contents) return all;
      for (const note of contents.notes) all.notes.push(note);
      for (const path of contents.evicted) all.evicted.push(path);
      for (const path of contents.links) all.links.push(path);
      for (const path of contents.folders) if (!skip?.(path)) queue.push(path);
      if (all.notes.length > limit) {
        throw new Failure({
          code: "vault-too-large",
          message: `Cannot read the vault ${this.vault}: it is over the limit of ${limit} notes.`,
          fix: "Use a smaller folder as the vault, or list folders under recall.exclude.",
        });
      }
    }
    return { ...all, complete: true };
  }

  #list(folder: string, deadline: Deadline): Contents & { folders: string[] } | undefined {
    const notes: ListedNote[] = [];
    const [folders, evicted, links]: [string[], string[], string[]] = [[], [], []];
    const prefix = folder && `${folder}/`;
    for (const { name, isFile, isDirectory, isSymlink } of listFolder(`${this.vault}/${folder}`)) {
      const path = prefix + name;
      if (name[0] === ".") {
        if (name.endsWith(".md.icloud")) evicted.push(prefix + name.slice(1, -".icloud".length));
      } else if (isFile) {
        if (!name.endsWith(".md") && name.slice(-3).toLowerCase() !== ".md") continue;
        if (notes.length % 256 === 255 && deadline() <= 0) return undefined;
        const info = stat(`${this.vault}/${path}`);
        if (!info) continue;
        const modified = info.mtime?.getTime() ?? 0;
        notes.push({
          path,
          size: info.size,
          modified,
          stamp: stampOf(info),
          settled: isSettled(info),
        });
      } else if (isSymlink) links.push(path);
      else if (isDirectory && name !== "node_modules") folders.push(path);
    }
    const contents = { notes, folders, evicted, links };
    this.#folders.set(folder, contents);
    return contents;
  }
}
