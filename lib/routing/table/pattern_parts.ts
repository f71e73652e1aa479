const ESCAPE = String.raw`\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|k<\w+>|\d+|[^])`;
const CLASS = String.raw`\[(?:\\[^]|[^\]\\])*\]`;
const PART = new RegExp(
  String.raw`${ESCAPE}|${CLASS}|\(\?(?:[:=!]|<[=!]|<\w+>)|\{\d+(?:,\d*)?\}\??|[*+?]\??|[^]`,
  "g",
);

/** The linear engine refuses to repeat anything more often than this. */
const MAX_REPEAT = 16;

/**
 * The pattern as it is run: in lower case, as the prompt will be, and with `.{0,40}` written as
 * several short repeats, which the linear engine accepts.
 */
export function runnablePattern(source: string): string {
  const parts = source.match(PART) ?? [];
  return parts.map((part, index) => {
    const [, least, most, lazy] = part.match(/^\{(\d+),(\d+)\}(\??)$/) ?? [];
    const atom = parts[index - 1];
    if (
      most && atom && atom !== ")" && +least! <= MAX_REPEAT && +most > MAX_REPEAT && +most <= 400
    ) {
      let text = `{${least},${MAX_REPEAT}}${lazy}`;
      for (let left = +most - MAX_REPEAT; left > 0; left -= MAX_REPEAT) {
        text += `${lower(atom)}{0,${Math.min(left, MAX_REPEAT)}}${lazy}`;
      }
      return text;
    }
    return lower(part);
  }).join("");
}

function lower(part: string): string {
  return part[0] === "("
    ? part
    : part.replace(/\\(?:k<\w+>|[^])|[^]/g, (unit) => unit[0] === "\\" ? unit : unit.toLowerCase());
}

/**
 * Texts of which every match contains one; none if no such texts are known. Looking for them
 * spares compiling a thousand patterns for a prompt that fits none.
 */
export function needles(source: string): string[] {
  const parts = source.match(PART) ?? [];
  let at = 0;
  const shortest = (texts: string[]): number =>
    texts.length ? Math.min(...texts.map(({ length }) => length)) : 0;
  const alternatives = (): string[] => {
    const found = [sequence()];
    while (parts[at++] === "|") found.push(sequence());
    return found.every(({ length }) => length) ? found.flat() : [];
  };
  const sequence = (): string[] => {
    let best: string[] = [];
    let run = "";
    const offer = (texts: string[]): void =>
      void (shortest(texts) >= Math.max(1, shortest(best)) && (best = texts));
    while (at < parts.length && parts[at] !== "|" && parts[at] !== ")") {
      const part = parts[at++]!;
      const inner = part[0] === "(" ? alternatives() : undefined;
      const repeat = /^(?:[*+?]|\{\d)/.test(parts[at] ?? "") ? parts[at++]! : "";
      const optional = /^(?:[*?]|\{0)/.test(repeat);
      const literal = /^(?:[^.^$\\[(]|\\[^\w])$/.test(part) && !optional;
      if (literal) run += part.at(-1);
      if (literal && !repeat) continue;
      offer([run]);
      run = "";
      if (inner && !optional && !/^\(\?<?[=!]/.test(part)) offer(inner);
    }
    offer([run]);
    return best;
  };
  return alternatives();
}
