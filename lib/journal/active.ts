import { join } from "@std/path";
import { attempt, readPrivate } from "../platform/files.ts";
import type { Places } from "../platform/places.ts";
import { linkedProjects } from "../projects/links.ts";
import type { Project } from "../projects/project.ts";
import { parseObject } from "../text/json.ts";
import type { Context } from "./context.ts";
import { type Journal, recentJournals } from "./journal.ts";

export function activeIds({ journal }: Context): string[] {
  return journal.get("active").map(({ id }) => id);
}

/** The active projects that the vault still has, and that the session may still see. */
export function activeProjects(ctx: Context): Project[] {
  return ctx.reader.shownProjects(activeIds(ctx));
}

/** Notes that the session has had to do with these projects. */
export function touch(journal: Journal, ids: string[]): void {
  journal.set("touched", [...new Set([...journal.get("touched"), ...ids])]);
}

export function activate(
  { journal, reader }: Context,
  projects: Project[],
): void {
  const ids = projects.map(({ id }) => id);
  touch(journal, ids);
  const secret = projects.filter((each) => reader.isChosen(each.id) && reader.isPrivate(each));
  journal.set("secret", [...new Set([...journal.get("secret"), ...secret.map(({ id }) => id)])]);
  journal.set("chosen", ids.filter((id) => reader.isChosen(id)));
  journal.set("active", projects.map(({ id, label }) => ({ id, label })));
  journal.set("loaded", [...new Set([...journal.get("loaded"), ...ids])]);
}

export function deactivate({ journal }: Context): void {
  journal.set("active", []);
  journal.set("chosen", []);
  journal.set("loaded", []);
  journal.set("cleared", true);
}

/** A choice made in a plain shell, waiting for a session. */
export interface Pin {
  projects: { id: string; label: string }[];
  work: string;
  until: number;
  /** It was not an agent that made it, so it opens a private project. */
  byUser?: boolean;
}

export function pinFile({ state }: Places): string {
  return join(state, "pin.json");
}

/** The pin, if it still holds and is meant for a session in this folder. */
export function readPin(places: Places, now: number): Pin | undefined {
  const text = readPrivate(pinFile(places));
  const pin = text ? parseObject(text) as Pin | undefined : undefined;
  return pin && pin.until > now && (!places.outside || pin.work === places.work) ? pin : undefined;
}

/** The project ids of the session that this client process ran before. No payload names it. */
function inheritProjects({ journal, places, reader }: Context, source: string): string[] {
  const own = journal.get("origin");
  if (!own) return [];
  for (const other of recentJournals(places.state)) {
    const origin = other.get("origin");
    if (
      !origin || other.name === journal.name || origin.id === own.id || origin.host !== own.host
    ) continue;
    if ((origin.pid ?? origin.parent) !== (own.pid ?? own.parent)) continue;
    // A fork keeps the conversation, and the notes in it.
    if (source === "fork") {
      journal.set("delivered", other.get("delivered"));
      touch(journal, other.get("touched"));
    }
    reader.choose(other.get("chosen"));
    return other.get("active").map(({ id }) => id);
  }
  return [];
}

/** Only an attended session that can be remembered uses the pin up; a shell only looks at it. */
function takePin(ctx: Context, source: string): Project[] {
  const pin = ctx.attended && !ctx.isSubagent ? readPin(ctx.places, ctx.now) : undefined;
  if (!pin) return [];
  const ids = pin.projects.map(({ id }) => id);
  // What the user opened in a terminal is for the next session, and not for one that is running.
  const isRunning = source !== "startup" && ctx.journal.storedChars > 0;
  if (isRunning && ctx.catalog.withIds(ids).some((each) => ctx.reader.isPrivate(each))) return [];
  // Of two sessions that start at once, the one that removes the file has it.
  const taken = ctx.journal.name
    ? attempt(() => Deno.removeSync(pinFile(ctx.places)) ?? true)
    : source !== "prompt";
  if (!taken) return [];
  if (pin.byUser) ctx.reader.choose(ids);
  return ctx.catalog.withIds(ids).filter((project) => ctx.reader.knows(project));
}

/** The projects that are linked to the work folder. A prompt looks only if the links may have changed. */
function claimants({ journal, catalog, places, reader }: Context, source: string): Project[] {
  const linked = source === "prompt" && journal.get("linksTried") === catalog.head.stamp
    ? []
    : catalog.linked();
  if (!linked.length) return [];
  journal.set("linksTried", catalog.head.stamp);
  return linkedProjects(linked.filter((project) => reader.mayLoad(project, "linked")), places);
}

/**
 * The projects that a session is on before any prompt is routed. If several claim its folder, they
 * are `offered` and none loads. `source` is why the session starts, or "prompt" for a prompt.
 */
export function startingPoint(
  ctx: Context,
  source: string,
): { projects: Project[]; offered: Project[] } {
  const { journal, reader, channelProjects } = ctx;
  const on = (projects: Project[]) => ({ projects, offered: [] });
  const withIds = (ids: string[]): Project[] => reader.shownProjects(ids);
  if (reader.isShared) return on(withIds(channelProjects));

  const active = activeProjects(ctx);
  if (active.length) return on(active);
  const inherits = source === "clear" || source === "fork";
  const inherited = inherits ? withIds(inheritProjects(ctx, source)) : [];
  if (inherited.length) return on(inherited);
  if (journal.get("cleared")) return on(takePin(ctx, source));
  if (channelProjects.length) return on(withIds(channelProjects));
  const linked = claimants(ctx, source);
  if (linked.length === 1) return on(linked);
  const pinned = takePin(ctx, source);
  return { projects: pinned, offered: pinned.length ? [] : linked };
}
