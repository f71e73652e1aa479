import { join } from "@std/path";
import type { Context } from "../context.ts";
import { readText } from "../../platform/files.ts";
import type { Project } from "../../config/types.ts";
import { isInside } from "../../platform/paths.ts";
import { parseObject } from "../../platform/stdin.ts";

/** What the session has done so far is in a handoff now, but for its edits in its other projects. */
export function recordHandoff({ session, catalog, places, now }: Context, project?: Project): void {
  const others = session.get("loaded").flatMap((id) => catalog.project(id)?.folder || [])
    .filter((folder) => !`${project?.folder}/`.startsWith(`${folder}/`));
  const edited = session.get("progress").edited.filter((file) =>
    others.some((folder) => isInside(join(places.vault!, folder), file))
  );
  session.set("turn", { ...session.get("turn"), handedOffAt: now });
  session.set("progress", { ...session.get("progress"), edited });
}

export function lastActiveFile({ places }: Context): string {
  return join(places.state, "last-active");
}

/** When the vault's latest sessions, other than this one, were last active, the latest first. */
export function othersLastActive(ctx: Context): [id: string, at: number][] {
  const times = parseObject(readText(lastActiveFile(ctx)) ?? "") as Record<string, number>;
  return Object.entries(times ?? {}).filter(([id]) => id !== ctx.session.id)
    .sort((a, b) => b[1] - a[1]);
}
