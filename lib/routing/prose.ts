/** A whole line that a program printed. */
const OUTPUT_LINE =
  /^\s*(?:>|[$%] \w|at \S+ ?\(?\S*:\d|File "|Traceback|@@|[+-]{3} |diff --git|\[?\d{4}-\d\d-\d\d[T ]\d\d:|\[?\d\d:\d\d:\d\d|npm (?:ERR|WARN|error)|Project context already given)/;

/** A whole line of code. Most keywords of a language begin English sentences too, so shape counts. */
const CODE_LINE =
  /^\s*(?:\/\/|[{}\]]|"[^"]{1,60}": |(?:if|for|while) ?\(|(?:export )?(?:const|let|var) [\w{}[\], ]{1,80}[=:] |(?:def|fn|func|function) \w+\(|class [A-Z]\w*[:({]|from [\w.]+ import |import (?:[\w.]+$|.{1,200} from ["']))|^(?: {4}|\t)(?![ \t]*(?:[-*]|\d+\.) )|(?:[)\]"'\d];|\{)\s*$/;

/** Where a program's words begin in the middle of a line. They run to its end. */
const MACHINE_START =
  /\b(?:ERROR|WARN(?:ING)?|FATAL|DEBUG|INFO|FAIL(?:ED)?)\b(?=[:\] ]+[^a-z]|:)|\b(?:[A-Z]\w{0,40}(?:Error|Exception)|[Ee]rror(?:\[\w+\]| \w{0,4}\d+)?|[Ww]arning|fatal|panic|E(?:[A-Z]{0,9}(?:ENT|CES|SED|OUT|USE))):|\b(?:SELECT|INSERT INTO|DELETE FROM|(?:CREATE|ALTER|DROP) TABLE|UPDATE \w+ SET) |\b(?:GET|POST|PUT|PATCH|DELETE) \/|\b\d{4}-\d\d-\d\dT\d\d:|<[a-z][\w-]*(?: [\w-]+=|>)|\{ ?"|(?<=\b(?:says?|prints?|throws?|returns?|output|errors?|logs?|fail(?:s|ed|ing) with|getting|got(?: this)?|this mean)\??): (?=.{0,200}?(?:[=(\[/"]|\b(?:not|cannot|failed|invalid|unknown|missing|unable|denied)\b))/;

const ASIDE = /`[^`\n]{0,300}`|\b(?:[a-z]{2,10}:\/\/|www\.)\S+|"[^"\n]{0,400}"/g;

/** A path in backticks may name a project, and so may a few words in quotes. */
function ownWords(aside: string): string {
  const kept = aside[0] === '"'
    ? aside.length < 60 && !aside.includes("://")
    : /^`[^:]*(?:\/|\.md`)/.test(aside);
  return kept ? aside : " , ";
}

function proseOf(line: string): string {
  if (OUTPUT_LINE.test(line) || CODE_LINE.test(line)) return ";";
  const start = line.search(MACHINE_START);
  return start < 0 ? line : `${line.slice(0, start)};`;
}

/** The typed text without its code, logs, long quotations and URLs. */
export function prose(typed: string): string {
  return typed.replace(ASIDE, ownWords).split("\n").map(proseOf).join("\n");
}
