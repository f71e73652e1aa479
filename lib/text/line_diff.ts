/** How far ahead to look for the place where two texts agree again. */
const REACH = 200;

/** The lines that differ, as "-" and "+" lines under their line numbers. For small edits. */
export function lineDiff(before: string, after: string): string[] {
  const [old, now] = [before.split(/\r?\n/), after.split(/\r?\n/)];
  const lines: string[] = [];
  for (let i = 0, j = 0; i < old.length || j < now.length;) {
    if (old[i] === now[j]) {
      i++, j++;
      continue;
    }
    let [gone, added] = [old.length - i, now.length - j];
    for (let distance = 1; distance < Math.min(REACH, gone + added); distance++) {
      for (let skip = 0; skip <= distance; skip++) {
        const agree = old[i + skip] !== undefined && old[i + skip] === now[j + distance - skip];
        if (agree && distance < gone + added) [gone, added] = [skip, distance - skip];
      }
    }
    lines.push(`@@ line ${i + 1}`, ...old.slice(i, i += gone).map((line) => `-${line}`));
    lines.push(...now.slice(j, j += added).map((line) => `+${line}`));
  }
  return lines;
}
