/** What Syncthing, Dropbox, Nextcloud, Obsidian Sync, iCloud, Drive and OneDrive add to a name. */
const SUFFIX = /^(?:[ ._(-].*conflict.*| \d\d?| ?\(\d\d?\)|-(?:desktop|laptop)-\w+|-.*macbook.*)$/i;

/** Whether `name` is a sync tool's second version of the note called `original`. */
export function isConflictCopy(original: string, name: string): boolean {
  const stem = original.slice(0, -3);
  return name.startsWith(stem) && name.endsWith(".md") && SUFFIX.test(name.slice(stem.length, -3));
}
