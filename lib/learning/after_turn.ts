import type { Project } from "../config/types.ts";
import { stat } from "../platform/files.ts";
import { withSlashes } from "../platform/paths.ts";
import { currentTable } from "../routing/table/table.ts";
import { HANDED_OFF } from "../session/last_worked.ts";
import type { Scene } from "../session/scene.ts";
import { learnedFile, TAUGHT } from "./files.ts";
import { isLogged } from "./log.ts";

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
export async function learnFromTurn(scene: Scene, edited: string[], ended: boolean): Promise<void> {
  const { session, config, places } = scene;
  const handedOff = [...new Set(session.get(HANDED_OFF))];
  session.set(HANDED_OFF, []);
  // The notes have changed, and rebuilding now spares the next prompt.
  if (handedOff.length || edited.length) await currentTable(scene);
  if (!isLogged(scene)) return;
  const paths = edited.map((file) => withSlashes(file.slice(places.vault!.length + 1)));
  const worked = handedOff.length || !paths.length
    ? handedOff
    : projectsOfFiles(config.projects(), paths);
  if (worked.length) {
    await (await import("./observe.ts")).observeWork(scene, {
      worked,
      by: handedOff.length ? "handoff" : "edit",
    });
  }
  if (!ended || !session.get(TAUGHT)) return;
  if ((stat(learnedFile(scene, "examples.jsonl"))?.size ?? Infinity) > MAX_EXAMPLE_BYTES) return;
  await (await import("./train.ts")).retrain(scene);
}
