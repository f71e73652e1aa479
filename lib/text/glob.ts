/** Matches by steps with one point of return, so that no pattern takes long. */
function matchSteps<T>(
  pattern: ArrayLike<T>,
  text: ArrayLike<T>,
  star: T,
  same: (wanted: T, given: T) => boolean,
): boolean {
  let [at, starAt, retry] = [0, -1, 0];
  for (let index = 0; index < text.length;) {
    if (pattern[at] === star) [starAt, retry] = [at++, index];
    else if (at < pattern.length && same(pattern[at]!, text[index]!)) at++, index++;
    else if (starAt < 0) return false;
    else [at, index] = [starAt + 1, ++retry];
  }
  while (pattern[at] === star) at++;
  return at === pattern.length;
}

/** `*` matches any run of characters, and `?` any one. */
export function matchesGlob(glob: string, text: string): boolean {
  return matchSteps(glob, text, "*", (wanted, given) => wanted === given || wanted === "?");
}

/** Matches a path part by part. `**` stands for any number of parts, and `.md` may be left out. */
export function matchesPathGlob(glob: string[], parts: string[]): boolean {
  const same = (wanted: string, given: string): boolean =>
    `${wanted}.md` === given || matchesGlob(wanted, given);
  return matchSteps(glob, parts, "**", same);
}
