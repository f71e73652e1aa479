// Stores and restores a world that an earlier release made. What depends on the machine is a
// placeholder: the scratch folder, the names and seals that are digests of its paths, and inodes.

import { dirname, join } from "@std/path";
import { FIXTURES } from "./world.ts";

export const RELEASED = join(FIXTURES, "released");

/** The release's own digest. It is a copy, so that a change to today's is noticed. */
export function releasedDigest(text) {
  const fnv = (seed) => {
    for (let i = 0; i < text.length; i++) seed = Math.imul(seed ^ text.charCodeAt(i), 0x01000193);
    return (seed >>> 0).toString(36);
  };
  return fnv(0x811c9dc5) + fnv(text.length);
}

const GENERATED_MARK = "Written by ctxhook init (#).";

function fillIn(text, root) {
  const filled = text.replaceAll("{{ROOT}}", root)
    .replace(/\{\{digest (.*?)\}\}/g, (_, path) => releasedDigest(join(root, path)))
    .replace(/\{\{inode (.*?)\}\}/g, (_, path) => Deno.statSync(join(root, path)).ino);
  return filled.replace(GENERATED_MARK, () => GENERATED_MARK.replace("#", releasedDigest(filled)));
}

/** Puts a recorded world into an empty one, and returns what the release said of it. */
export function restoreRelease(world, name) {
  const { files, said } = JSON.parse(Deno.readTextFileSync(join(RELEASED, `${name}.json`)));
  for (const folder of [world.vault, world.folder("code")]) world.git(folder, "init");
  for (const [path, { text, base64, mode, time }] of Object.entries(files)) {
    const file = join(world.root, fillIn(path, world.root));
    const bytes = base64
      ? Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))
      : new TextEncoder().encode(fillIn(text, world.root));
    Deno.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    Deno.writeFileSync(file, bytes, { mode });
    Deno.utimeSync(file, new Date(time), new Date(time));
  }
  return said;
}
