import type { Project } from "../../config/types.ts";
import { stat } from "../../platform/files.ts";
import { withSlashes } from "../../platform/paths.ts";
import { currentTable } from "../table/table.ts";
import type { Context } from "../../session/context.ts";
import { learnedFile } from "./files.ts";
import { isLogged } from "./log.ts";
import { observeWork } from "./observe.ts";
import { retrain } from "./train.ts";

/** More than this, some 300 prompts, take too long for a hook, and wait for `tune`. */
const MAX_EXAMPLE_BYTES = 30_000;

/** For each file, the project whose folder is the nearest around it. */
function projectsOfFiles(projects: Project[], paths: string[]): string[] {
  const nearestFirst = projects.filter(({ folder }) => folder).sort((a, b) =>
    b.folder!.length - a.folder!.length
  );
  return [
    ...new Set(
      paths.flatMap((path) =>
        nearestFirst.find(({ folder }) => path.startsWith(`${folder}/`))?.id ?? []
      ),
    ),
  ];
}

/** Learns from a turn's handoffs and edits in the vault, while no prompt is waiting. */
export async function learnFromTurn(ctx: Context, edited: string[], ended: boolean): Promise<void> {
  const { session, catalog, places } = ctx;
  const handedOff = [...new Set(session.get("handedOff"))];
  session.set("handedOff", []);
  // The notes have changed, and rebuilding now spares the next prompt.
  if (handedOff.length || edited.length) await currentTable(ctx);
  if (!isLogged(ctx)) return;
  const paths = edited.map((file) => withSlashes(file.slice(places.vault!.length + 1)));
  const worked = handedOff.length || !paths.length
    ? handedOff
    : projectsOfFiles(catalog.projects(), paths);
  if (worked.length) {
    await observeWork(ctx, {
      worked,
      by: handedOff.length ? "handoff" : "edit",
    });
  }
  if (!ended || !session.get("taught")) return;
  if ((stat(learnedFile(ctx, "examples.jsonl"))?.size ?? Infinity) > MAX_EXAMPLE_BYTES) return;
  await retrain(ctx);
}
