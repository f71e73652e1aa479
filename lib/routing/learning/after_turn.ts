import type { Project } from "../../config/types.ts";
import { stat } from "../../platform/files.ts";
import { withSlashes } from "../../platform/paths.ts";
import type { Context } from "../../session/context.ts";
import { learnedFile } from "./files.ts";
import { isLogged } from "./log.ts";
import { observeWork } from "./observe.ts";
import { currentTable } from "./renew.ts";
import { retrain } from "./train.ts";

/** More than this, some 300 prompts, take too long for a hook, and wait for `tune`. */
const MAX_EXAMPLE_BYTES = 30_000;

/** For each file, the project that it is, or whose folder is the nearest around it. */
function projectsOfFiles(projects: Project[], files: string[]): string[] {
  const nearestFirst = projects.filter(({ path }) => path)
    .sort((a, b) => b.path!.length - a.path!.length);
  const ids = files.flatMap((file) =>
    nearestFirst.find(({ path }) => `${file}/`.startsWith(`${path}/`))?.id ?? []
  );
  return [...new Set(ids)];
}

/** Learns from a turn's handoffs and edits in the vault, while no prompt is waiting. */
export async function learnFromTurn(ctx: Context, edited: string[], ended: boolean): Promise<void> {
  const { session, catalog, places } = ctx;
  const handedOff = [...new Set(session.get("handedOff"))];
  session.set("handedOff", []);
  // The notes have changed, and rebuilding now spares the next prompt.
  if (handedOff.length || edited.length) currentTable(ctx);
  if (!isLogged(ctx)) return;
  const paths = edited.map((file) => withSlashes(file.slice(places.vault!.length + 1)));
  const worked = handedOff.length || !paths.length
    ? handedOff
    : projectsOfFiles(catalog.projects(), paths);
  if (worked.length) {
    observeWork(ctx, { worked, by: handedOff.length ? "handoff" : "edit" });
  }
  if (!ended || !session.get("taught")) return;
  if ((stat(learnedFile(places.state, "examples.jsonl"))?.size ?? Infinity) > MAX_EXAMPLE_BYTES) {
    return;
  }
  await retrain(ctx);
}
