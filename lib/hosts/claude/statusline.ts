import { readText } from "../../platform/files.ts";
import { clip, oneLine } from "../../text/format.ts";
import { isObject, parseObject } from "../../text/json.ts";
import { isOurs, scriptOf } from "../recognise.ts";
import { shellLine } from "../shell_line.ts";
import type { Site } from "../wiring.ts";

/** The command of the user's own statusline, from the first settings file that has one. */
export function foreignStatusline(layers: string[], program: string[]): string | undefined {
  for (const layer of layers) {
    const line = parseObject(readText(layer) ?? "")?.statusLine;
    if (isObject(line) && !isOurs(line, "statusline", program)) return String(line.command);
  }
}

/** How to show the active project in a statusline that we leave as it is. */
export function segmentAdvice(command: string, site: Site): string[] {
  const { name, text } = scriptOf(command, site);
  if (/ctxhook.{0,2000}statusline/.test(text)) return [];
  const call = `${shellLine([...site.program, "statusline"], site.windows)} --format '{project}'`;
  if (text === command && !command.includes(".current-project")) {
    const both =
      `input=$(cat); printf '%s ' "$(printf %s "$input" | ${call})"; printf %s "$input" | ${command}`;
    return [
      `Kept your statusline. To show the project before it, change its command to:\n${
        oneLine(both)
      }`,
    ];
  }
  // With the payload, ctxhook also learns how full the context window is.
  const input = text.match(/^[ \t]*(\w+)="?\$\(cat\)/m)?.[1];
  const segment = input ? `$(printf %s "$${input}" | ${call})` : `$(${call} </dev/null)`;
  const lines = text.split("\n");
  const reads = (line: string): boolean =>
    line.includes(".current-project") && !line.trimStart().startsWith("#");
  const assigns = lines.findIndex((line) => reads(line) && line.includes("$("));
  const at = assigns < 0 ? lines.findIndex(reads) : assigns;
  if (at < 0) {
    return [
      `Kept your statusline. To show the project, add this to ${name}, and print $project:\nproject=${segment}`,
    ];
  }
  const variable = assigns < 0 ? undefined : lines[at]!.match(/\b(\w{1,80})="?\$\(/)?.[1];
  return [
    `Kept your statusline. It reads .current-project, which ctxhook does not write. In ${name}, ` +
    `replace that read (line ${at + 1}: ${clip(oneLine(lines[at]!), 100)}), and any test for ` +
    `the file, with:\n${variable ?? "project"}=${segment}`,
  ];
}
