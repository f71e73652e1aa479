/** FNV-1a, for file names, buckets and change detection; not for secrets. */
export function hash(text: string, seed = 0x811c9dc5): number {
  for (let i = 0; i < text.length; i++) seed = Math.imul(seed ^ text.charCodeAt(i), 0x01000193);
  return seed >>> 0;
}

/** A short name for the text that is safe in a path and unlikely to collide. */
export function shortHash(text: string): string {
  return hash(text).toString(36) + hash(text, text.length).toString(36);
}
