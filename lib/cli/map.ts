import { join } from "@std/path";
import { type Invocation, wholeNumber } from "../call/invocation.ts";
import { openVault } from "../call/open.ts";
import { Failure } from "../platform/failure.ts";
import { stat } from "../platform/files.ts";
import { vaultPaths } from "../projects/project_path.ts";
import { withheldLine } from "../reader/names.ts";
import { withView } from "../reader/view.ts";
import { MAP_CHARS, outlineVault } from "../reports/map.ts";
import { oneLine } from "../text/format.ts";

/** The vault's own instructions for agents, which often say what its owner works on. */
const INSTRUCTIONS = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md"];

/** Prints an outline of the vault, or of one of its folders. */
export async function run(call: Invocation): Promise<void> {
  const page = wholeNumber(call, "page") ?? 1;
  const ctx = await openVault(call);
  const { places, reader, cwd } = ctx;
  const given = call.operands.join(" ");
  const root = given
    ? vaultPaths(places.vault!, cwd, given).find((path) =>
      stat(join(places.vault!, path))?.isDirectory
    )
    : "";
  const instructions = INSTRUCTIONS.filter((path) => reader.name(path));
  const head = [
    `Vault: ${oneLine(places.vault!)}`,
    ...instructions.length ? [`Its instructions: ${instructions.join(", ")}`] : [],
    ...reader.withheld ? [withheldLine(reader.withheld)] : [],
    "",
  ].join("\n");
  const outline = root !== undefined &&
    await withView(ctx, (view) => outlineVault(view, root, MAP_CHARS - head.length, page));
  if (!outline && given) {
    // A private folder gets the same answer as a missing one.
    throw new Failure({
      code: "usage",
      message: `Cannot map "${given}": the vault has no such folder with notes to show.`,
      fix: "Run `ctxhook map` to see the folders.",
    });
  }
  call.io.out(head + (outline || "It has no notes to show.\n"));
}
