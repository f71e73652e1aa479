import type { Invocation } from "../call/invocation.ts";
import { COMMON_FLAGS, describeFlag, type FlagTable, USAGE } from "../call/usage.ts";
import { Failure } from "../platform/failure.ts";
import { VERSION } from "../platform/version.ts";
import { suggest } from "../text/nearest.ts";

function columns(rows: string[][]): string {
  const width = Math.max(...rows.map(([left]) => left!.length));
  return rows.map(([left, right]) => `  ${left!.padEnd(width)}  ${right}\n`).join("");
}

function flagRows(flags: FlagTable): string {
  return columns(
    Object.entries(flags).map(([name, description]) => {
      const { value, about } = describeFlag(description);
      return [`--${name} ${value ?? ""}`, about];
    }),
  );
}

/** Answers `--version`, `--help`, and a line that names no command. */
export function run({ io, command, operands, flags, mistake }: Invocation): void {
  if (flags.version) return io.out(`ctxhook ${VERSION}\n`);
  const name = command === "help" ? operands[0] : command;
  if (!name) {
    if (mistake) throw new Failure(mistake);
    const rows = Object.entries(USAGE).map((
      [name, usage],
    ) => [`${name} ${usage.operands}`, usage.about]);
    return io.out(
      "ctxhook gives an AI agent the right notes from your Markdown vault.\n\n" +
        `Usage: ctxhook COMMAND [FLAGS]\n\n${columns(rows)}\nFlags:\n${flagRows(COMMON_FLAGS)}`,
    );
  }
  if (!Object.hasOwn(USAGE, name)) {
    const hint = suggest(name, Object.keys(USAGE), "Run `ctxhook --help`.");
    throw new Failure({
      code: "unknown-command",
      message: `Unknown command "${name}".`,
      fix: hint,
    });
  }
  const usage = USAGE[name]!;
  const line = ["ctxhook", name, usage.operands, "[FLAGS]"].filter(Boolean).join(" ");
  io.out(`${usage.about}.\n\nUsage: ${line}\n\n${flagRows({ ...usage.flags, ...COMMON_FLAGS })}`);
}
