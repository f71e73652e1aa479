import { Failure } from "../../platform/failure.ts";
import { attempt } from "../../platform/files.ts";

type Test = (path: string) => boolean;

function plain(path: string): string {
  return (/[^ -~]/.test(path) ? path.normalize() : path).toLowerCase();
}

/** Matches by steps with one point of return, so that no pattern takes long. */
function fits<T>(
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

function fitsName(wanted: string, given: string): boolean {
  return wanted === given || `${wanted}.md` === given ||
    fits(wanted, given, "*", (a, b) => a === b || a === "?");
}

/** As in `.gitignore`: a rule with no inner or leading slash holds at any depth. */
function globRule(rule: string): Test | undefined {
  const text = plain(rule.trim()).replaceAll("\\", "/");
  const parts = text.split("/").filter((part) => part && part !== ".");
  if (!parts.length) return undefined;
  const anchored = text.slice(0, -1).includes("/");
  const pattern = [...anchored ? [] : ["**"], ...parts, "**"];
  // Nearly every path fails on the rule's longest piece of plain text.
  const piece = text.split(/[*?/]|^\./).reduce((a, b) => b.length > a.length ? b : a);
  return (path) => path.includes(piece) && fits(pattern, path.split("/"), "**", fitsName);
}

/** One of Obsidian's excluded files: the start of a path, or a `/regular expression/`. */
function obsidianRule(filter: string): Test | undefined {
  if (filter.length < 3 || filter[0] !== "/" || !filter.endsWith("/")) {
    const start = plain(filter);
    return (path) => path.startsWith(start);
  }
  const source = filter.slice(1, -1).normalize();
  const regex = attempt(() => new RegExp(source, "i"));
  if (!regex) return undefined;
  const risky = /\)[*+{]/.test(source) || source.split(/[*+{]/).length > 3 ||
    source.split(/[?|]/).length > 12;
  // The linear engine has no `i` flag, so the pattern is lower-cased like the paths.
  const safe = !risky
    ? regex
    : attempt(() =>
      new RegExp(source.replace(/\\?./g, (part) => part[1] ? part : part.toLowerCase()), "l")
    );
  if (safe) return (path) => !path.endsWith("/") && safe.test(path);
  throw new Failure(
    `Cannot apply Obsidian's excluded-files pattern ${filter}: it could run for minutes. ` +
      "Simplify it under Settings, Files and links.",
  );
}

/** A test of a note's path, or of a folder's with a slash at its end. Case does not count. */
export function pathRules(globs: string[], obsidianFilters: string[]): Test {
  const tests = [...globs.map(globRule), ...obsidianFilters.map(obsidianRule)]
    .filter((test) => test !== undefined);
  return (path) => {
    const key = plain(path);
    return tests.some((test) => test(key));
  };
}
