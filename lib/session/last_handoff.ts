import { join } from "@std/path";
import { attempt, readPrivate, withPrivateFolder } from "../platform/files.ts";
import { parseObject } from "../platform/stdin.ts";
import { span } from "../text/phrases.ts";
import type { Scene } from "./scene.ts";

interface LastHandoff {
  id: string;
  at: number;
  work: string;
}

function lastHandoffFile({ places }: Scene): string {
  return join(places.state, "last-handoff");
}

export function rememberHandoff(scene: Scene, id: string): void {
  const file = lastHandoffFile(scene);
  const last: LastHandoff = { id, at: scene.now, work: scene.places.work };
  attempt(() =>
    withPrivateFolder(
      file,
      () => Deno.writeTextFileSync(file, JSON.stringify(last), { mode: 0o600 }),
    )
  );
}

/** Points a session that has no project at the latest handoff, without loading it. */
export function lastHandoffLine(scene: Scene): string | undefined {
  const { places, config, host, now } = scene;
  const text = readPrivate(lastHandoffFile(scene));
  const last = text ? parseObject(text) as LastHandoff | undefined : undefined;
  const project = last && config.project(last.id);
  if (!project?.auto || places.outside && last!.work !== places.work) return undefined;
  return `The last handoff was for ${project.name}, ${
    span(now - last!.at)
  } ago. ${host.skillPrefix}ctx ${project.id} loads it.`;
}
