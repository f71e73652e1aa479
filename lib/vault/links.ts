import { attempt } from "../platform/files.ts";

/** The form in which a link and a note's path compare: lower case, NFC and without `.md`. */
export function linkKey(path: string): string {
  const key = path.normalize().toLowerCase();
  return key.endsWith(".md") ? key.slice(0, -3) : key;
}

/** The keys of the notes that a line outside code links to. `from` is the linking note's path. */
export function linksIn(line: string, from: string): string[] {
  if (!line.includes("[")) return [];
  const keys: string[] = [];
  const found = line.matchAll(/`[^`]*`|\[\[([^[\]]+)\]\]|\]\(<?([^()<>]+?\.md)(?=[#)> ])/gi);
  for (const [, wiki, address] of found) {
    if (address?.includes("://")) continue;
    const target = address
      ? attempt(() => decodeURIComponent(address)) ?? address
      : wiki?.split(/\\?\||#/, 1)[0]?.trim();
    if (target) keys.push(linkKey(fromVault(target, from)));
  }
  return keys;
}

function fromVault(target: string, from: string): string {
  if (target[0] !== "." && target[0] !== "/") return target;
  const parts = target[0] === "/" ? [] : from.split("/").slice(0, -1);
  for (const part of target.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}
