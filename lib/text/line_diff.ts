import { diffArrays } from "diff";

function linesOf(text: string): string[] {
  return text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [];
}

/** The lines that differ, marked "-" and "+", each run of them under "@@ line N". */
export function lineDiff(before: string, after: string): string[] {
  let line = 1;
  return diffArrays(linesOf(before), linesOf(after)).flatMap((part, index, parts) => {
    const { added, removed, value } = part;
    const heading = parts[index - 1]?.added || parts[index - 1]?.removed ? [] : [`@@ line ${line}`];
    if (!added) line += value.length;
    if (!added && !removed) return [];
    return [...heading, ...value.map((text) => `${added ? "+" : "-"}${text}`)];
  });
}
