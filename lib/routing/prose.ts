/** A whole line that a program printed or a programmer wrote, not a sentence. */
const MACHINE_LINE =
  /^\s*(?:>|[$#%] \w|\/\/|at \S+ ?\(?\S*:\d|File "|Traceback|@@|[+-]{3} |diff --git|[{}\]]|\[?\d{4}-\d\d-\d\d[T ]\d\d:|\[?\d\d:\d\d:\d\d|"[^"]{1,60}": |(?:import|export|const|let|var|def|class|function|return|from|func|fn|public|private|if|for|while) [^=({;]{0,120}[=({;"'].{0,300}[;:{})"']$|npm (?:ERR|WARN|error)|Project context already given)|^(?: {4}|\t)(?![ \t]*(?:[-*]|\d+\.) )|[;{]\s*$/;

/** Where a program's words begin in the middle of a line. They run to its end. */
const MACHINE_START =
  /\b(?:ERROR|WARN(?:ING)?|FATAL|DEBUG|INFO|FAIL(?:ED)?)\b(?=[:\] ]+[^a-z]|:)|\b(?:[A-Z]\w{0,40}(?:Error|Exception)|[Ee]rror(?:\[\w+\]| \w{0,4}\d+)?|[Ww]arning|fatal|panic|E[A-Z]{4,}):|\b(?:SELECT|INSERT INTO|DELETE FROM|(?:CREATE|ALTER|DROP) TABLE|UPDATE \w+ SET) |\b(?:GET|POST|PUT|PATCH|DELETE) \/|\b\d{4}-\d\d-\d\dT\d\d:|<[a-z][\w-]*(?: [\w-]+=|>)|\{ ?"|(?<=\b(?:says?|prints?|throws?|returns?|output|errors?|logs?|fail(?:s|ed|ing) with|getting|got(?: this)?|mean)\??): (?=.{0,200}?(?:[=(\[/"]|\b(?:not|cannot|failed|invalid|unknown|missing|unable|denied)\b))/;

/** Inline code, but for a path, which may name a project; addresses; quoted speech of some length. */
const ASIDE =
  /`(?![^`\n]{0,200}(?:\/|\.md`))[^`\n]{0,300}`|\b(?:[a-z]{2,10}:\/\/|www\.)\S+|"[^"\n]{60,400}"/g;

function proseOf(line: string): string {
  if (MACHINE_LINE.test(line)) return ";";
  const start = line.search(MACHINE_START);
  return start < 0 ? line : `${line.slice(0, start)};`;
}

/** The typed text without its code, logs, quotations and URLs. */
export function prose(typed: string): string {
  return typed.replace(ASIDE, " , ").split("\n").map(proseOf).join("\n");
}
