import type { ListedNote } from "../../index/walk.ts";
import { locateNote, readNote } from "../../notes/file.ts";
import { mayConcernProjects, type NoteFacts, readFacts } from "../../notes/traits.ts";
import type { Deadline } from "../../platform/deadline.ts";
import type { DiscoveryListing } from "../listing.ts";

/** What is known of the vault's notes. It is stored, so that a note is read once per change. */
export interface Scan {
  paths: string[];
  /** For each path, the stamp of the version that was read; "" if that cannot be relied on. */
  stamps: string[];
  /** Of the notes that mention a project in their properties or tags, and of main notes. */
  facts: Record<string, NoteFacts>;
}

export const EMPTY_SCAN: Scan = { paths: [], stamps: [], facts: {} };

/** The stamp of a note that could not be read, or not in time. */
export const UNREAD = "unread";

const HEAD_BYTES = 4 << 10;
const FACTS_BYTES = 64 << 10;

/** The scan of the vault as it is listed now. Notes that the deadline leaves unread wait. */
export function updateScan(
  vault: string,
  old: Scan,
  listing: DiscoveryListing,
  deadline: Deadline,
): Scan {
  const known = new Map<string, string>();
  old.paths.forEach((path, at) => known.set(path, old.stamps[at]!));
  const scan: Scan = { paths: [], stamps: [], facts: {} };
  const add = (path: string, stamp: string, facts: NoteFacts | undefined): void => {
    scan.paths.push(path);
    scan.stamps.push(stamp);
    if (facts) scan.facts[path] = facts;
    known.delete(path);
  };
  for (const note of listing.notes) {
    const { path } = note;
    const stamp = note.settled ? note.stamp : "";
    if (stamp && known.get(path) === stamp) add(path, stamp, old.facts[path]);
    else if (deadline() <= 0) add(path, UNREAD, old.facts[path]);
    else {
      const head = readHead(vault, note);
      if (head === undefined) add(path, UNREAD, old.facts[path]);
      else add(path, stamp, mayConcernProjects(head) ? factsOnDisk(vault, path) : undefined);
    }
  }
  // What cannot be read, or what the walk did not reach, is not gone.
  for (const path of listing.unreadable) add(path, "", old.facts[path]);
  if (!listing.complete) { for (const [path, stamp] of known) add(path, stamp, old.facts[path]); }
  return scan;
}

export function readHead(vault: string, { path, size }: ListedNote): string | undefined {
  return readNote({ real: `${vault}/${path}`, size }, HEAD_BYTES);
}

export function factsOnDisk(vault: string, path: string): NoteFacts | undefined {
  const file = locateNote(vault, path);
  const text = typeof file === "string" ? undefined : readNote(file, FACTS_BYTES);
  return text === undefined ? undefined : readFacts(path, text);
}

/** A note's facts, which are read and added to the scan if it lacks them. */
export function factsOf(vault: string, scan: Scan, path: string): NoteFacts {
  const facts = scan.facts[path] ?? factsOnDisk(vault, path);
  if (facts) scan.facts[path] = facts;
  return facts ?? {};
}
