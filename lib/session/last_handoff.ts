import { join } from "@std/path";
import { attempt, readPrivate, withPrivateFolder } from "../platform/files.ts";
import { parseObject } from "../platform/stdin.ts";
import { span } from "../text/phrases.ts";
import type { Context } from "./context.ts";

interface LastHandoff {
  id: string;
  at: number;
  work: string;
}

function lastHandoffFile({ places }: Context): string {
  return join(places.state, "last-handoff");
}

export function rememberHandoff(ctx: Context, id: string): void {
  const file = lastHandoffFile(ctx);
  const last: LastHandoff = { id, at: ctx.now, work: ctx.places.work };
  attempt(() =>
    withPrivateFolder(
      file,
      () => Deno.writeTextFileSync(file, JSON.stringify(last), { mode: 0o600 }),
    )
  );
}

/** Points a session that has no project at the latest handoff, without loading it. */
export function lastHandoffLine(ctx: Context): string | undefined {
  const { places, catalog, host, now } = ctx;
  const text = readPrivate(lastHandoffFile(ctx));
  const last = text ? parseObject(text) as LastHandoff | undefined : undefined;
  const project = last && catalog.project(last.id);
  if (!project?.auto || places.outside && last!.work !== places.work) return undefined;
  return `The last handoff was for ${project.name}, ${
    span(now - last!.at)
  } ago. ${host.skillPrefix}ctx ${project.id} loads it.`;
}
