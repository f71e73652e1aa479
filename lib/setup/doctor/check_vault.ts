import { basename, join } from "@std/path";
import { CONTEXT_NOTE, HANDOFF_NOTE } from "../../config/types.ts";
import type { Context } from "../../session/context.ts";
import { isConflictCopy } from "../../handoff/conflict_copies.ts";
import { listFolder, readText } from "../../platform/files.ts";
import { draftMappings } from "../../projects/draft_mappings.ts";
import { findProjectFolders } from "../../projects/project_folders.ts";
import { HOUR, span } from "../../text/phrases.ts";
import { CONFIG_NAMES } from "../../vault/places.ts";
import { walkNotes } from "../../vault/walk.ts";
import { type Finding, some } from "./finding.ts";
import { handoffTime } from "../../handoff/last_worked.ts";

/** Syncthing, Dropbox, Nextcloud and Obsidian Sync say so. Others only add a number or a name. */
const CONFLICT = /\.sync-conflict-|conflicted copy|\(conflict\b/i;

function unmapped(vault: string, { config, catalog }: Context): Finding[] {
  if (!config.file || config.broken) return [];
  return draftMappings(vault, findProjectFolders(vault), catalog.projects()).map((draft) => ({
    check: "folders",
    level: "warning",
    message: `No mapping has the folder of ${draft.context.at(-1)}.`,
    fix: `Run \`ctxhook tune --apply\`, or add this to "mappings":\n${JSON.stringify(draft)}`,
  }));
}

function staleHandoffs(vault: string, { config, catalog, now }: Context): Finding[] {
  const stale = catalog.projects().flatMap((project) => {
    const written = handoffTime(vault, project);
    if (written === undefined) return [];
    const age = now - written;
    return age > config.settings.sessionContext.staleHours * HOUR ? [{ id: project.id, age }] : [];
  }).sort((a, b) => b.age - a.age).map(({ id, age }) => `${id} (${span(age)})`);
  if (!stale.length) return [];
  return [{
    check: "handoffs",
    level: "note",
    message: `Agents are told that these handoffs are stale: ${some(stale)}.`,
    fix: "End your next session on each with /handoff, or raise sessionContext.staleHours.",
  }];
}

function syncConflicts(vault: string, { deadline }: Context): Finding[] {
  const configs = listFolder(vault).map(({ name }) => name)
    .filter((name) => /^ctxhook.*\.jsonc?$/.test(name));
  const notes = walkNotes(vault, deadline, (folder) => folder.endsWith("_sessions")).paths;
  const copies = [...configs, ...notes].filter((path) =>
    CONFLICT.test(path) ||
    [CONTEXT_NOTE, HANDOFF_NOTE, ...CONFIG_NAMES].some((name) =>
      isConflictCopy(name, basename(path))
    )
  );
  if (!copies.length) return [];
  return [{
    check: "sync",
    level: "warning",
    message: `A sync tool left conflict copies: ${some(copies)}.`,
    fix: "Merge each into its original and delete it. /handoff merges a handoff's open items.",
  }];
}

function obsidianSync(vault: string): Finding[] {
  const plugins = readText(join(vault, ".obsidian", "core-plugins.json")) ?? "";
  // Newer versions write an object; older ones, a list of what is on.
  if (!/"sync"\s*(?::\s*true|[,\]])/.test(plugins)) return [];
  return [{
    check: "sync",
    level: "note",
    message: "Obsidian Sync is enabled, and by default it does not carry ctxhook's config.",
    fix: 'On each device, turn on "Sync all other types" in Settings > Sync. ' +
      "Obsidian keeps that setting outside the vault, so it cannot be checked from here.",
  }];
}

export function checkVault(ctx: Context): Finding[] {
  const { vault } = ctx.places;
  if (!vault) return [];
  return [unmapped, staleHandoffs, syncConflicts, obsidianSync].flatMap((check) =>
    check(vault, ctx)
  );
}
