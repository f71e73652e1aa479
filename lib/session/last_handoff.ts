import { join } from "@std/path";
import { attempt, readPrivate } from "../platform/files.ts";
import { replacePrivate } from "../platform/replace_file.ts";
import { span } from "../text/durations.ts";
import { parseObject } from "../text/json.ts";
import type { Places } from "../vault/places.ts";
import type { Context } from "./context.ts";

interface LastHandoff {
  id: string;
  at: number;
  work: string;
}

function lastHandoffFile({ state }: Places): string {
  return join(state, "last-handoff");
}

export function rememberHandoff(
  { places, now }: Pick<Context, "now" | "places">,
  id: string,
): void {
  const last: LastHandoff = { id, at: now, work: places.work };
  attempt(() => replacePrivate(lastHandoffFile(places), JSON.stringify(last)));
}

/** Points a session that has no project at the latest handoff, without loading it. */
export function lastHandoffLine(
  { places, catalog, policy, host, now }: Pick<
    Context,
    "catalog" | "host" | "now" | "places" | "policy"
  >,
): string | undefined {
  const last = parseObject(readPrivate(lastHandoffFile(places))) as LastHandoff | undefined;
  const project = last && catalog.project(last.id);
  if (!project) return undefined;
  const savedHere = last.work === places.work && policy.mayLoad(project, "linked");
  if (!savedHere && !policy.mayOffer(project)) return undefined;
  const [age, command] = [span(now - last.at), `${host.skillPrefix}ctx ${project.id}`];
  return `The last handoff was for ${project.name}, ${age} ago. ${command} loads it.`;
}
