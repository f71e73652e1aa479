import { join } from "@std/path";
import { readConfig } from "../../config/read_config.ts";
import type { Context } from "../../journal/context.ts";
import { handoffTime } from "../../journal/last_worked.ts";
import { locateNote, whyMissing } from "../../notes/file.ts";
import { CONTEXT_NOTE, HANDOFF_NOTE } from "../../notes/names.ts";
import { stat } from "../../platform/files.ts";
import type { Places } from "../../platform/places.ts";
import { findProjects } from "../../projects/assemble.ts";
import { leftBehindProblem } from "../../projects/catalog.ts";
import type { Project } from "../../projects/project.ts";
import { withheldLine } from "../../reader/names.ts";
import { clashingKeywords } from "../../routing/learning/advice.ts";
import { count, HOUR, span } from "../../text/format.ts";
import { discoveryAdvice, firstFew, NO_PROJECTS } from "../describe.ts";
import { type Finding, findingOf, fine } from "./finding.ts";

/** The notes that a mapping lists in vain. An evicted or linked one is the survey's to report. */
function missingNotes(vault: string, { id, context, signals, handoff }: Project): Finding[] {
  return [...new Set([context, signals ?? [], handoff ?? []].flat())].flatMap((path): Finding[] => {
    const found = locateNote(vault, path);
    // A handoff is made by the first /handoff.
    const isUnwritten = found === "missing" && path.endsWith(HANDOFF_NOTE);
    if (typeof found !== "string" || isUnwritten || whyMissing(vault, path)) return [];
    const message = `"${id}" lists ${path}, which is ${found}.`;
    const fix = "Put the note there, or mend its path in the config.";
    return [{ check: "notes", level: "error", message, fix }];
  });
}

function missingHome(vault: string, { id, path, handoff }: Project): Finding[] {
  const fix = 'Set "path" in its mapping to a folder or a note of the vault.';
  if (handoff === null) {
    const message = `"${id}" has no folder, so its handoff cannot be saved.`;
    return [{ check: "notes", level: "note", message, fix }];
  }
  if (!path || stat(join(vault, path)) || whyMissing(vault, path)) return [];
  const message = `"${id}" is kept in ${path}, which is missing, so its handoff cannot be saved.`;
  return [{ check: "notes", level: "error", message, fix }];
}

function clashes(projects: Project[]): Finding[] {
  const priority = new Map(projects.map(({ id, priority }) => [id, priority]));
  return clashingKeywords(projects).map(({ keyword, ids }) => {
    const top = Math.max(...ids.map((id) => priority.get(id)!));
    const winners = ids.filter((id) => priority.get(id) === top);
    // A tie is the way to load several projects with one word, so it may well be meant.
    const tie = winners.length === ids.length;
    const loaded = tie ? "them all" : `only ${firstFew(winners)}`;
    return {
      check: "keywords",
      level: tie ? "note" : "warning",
      message: `"${keyword}" belongs to ${firstFew(ids)}, and loads ${loaded}.`,
      fix: "If that is not what you mean, keep it in the aliases or the mapping of one project.",
    };
  });
}

function staleHandoffs(
  places: Places,
  projects: Project[],
  before: number,
  now: number,
): Finding[] {
  const stale = projects.map((project) => ({
    id: project.id,
    at: handoffTime(places, project) ?? now,
  }))
    .filter(({ at }) => at < before).sort((a, b) => a.at - b.at)
    .map(({ id, at }) => `${id} (${span(now - at)})`);
  if (!stale.length) return [];
  return [{
    check: "handoffs",
    level: "note",
    message: `Agents are told that these handoffs are stale: ${firstFew(stale)}.`,
    fix: "End your next session on each with /handoff, or raise sessionContext.staleHours.",
  }];
}

export async function checkProjects(
  { places, config, catalog, index, reader, now }: Context,
): Promise<Finding[]> {
  const { vault } = places;
  if (!vault || !config.file || !index) return [];
  const projects = reader.projects("chosen");
  const contents = readConfig(config.file);
  const found = await index.use((rows) => findProjects(vault, rows, contents));
  const unmapped = found.unmapped.filter((project) => reader.knows(project));
  // These name files, which may lie in a private folder.
  const problems = reader.withheld ? [] : found.problems;
  // Whoever wrote a `_context.md` meant a project, so it matters more that it does not load.
  const meant = unmapped.some(({ note }) => note?.toLowerCase().endsWith(CONTEXT_NOTE));
  const missing = [
    ...problems.map((problem) =>
      // A link may lead to attachments, say, which the user does not miss.
      findingOf("notes", problem.code === "linked-out" ? "warning" : "error", problem)
    ),
    ...projects.flatMap((project) => {
      const notes = missingNotes(vault, project);
      return notes.length ? notes : missingHome(vault, project);
    }),
  ];
  const ids = firstFew(projects.map(({ id }) => id));
  const staleBefore = now - config.settings.sessionContext.staleHours * HOUR;
  return [
    catalog.size
      ? fine(
        "projects",
        `The vault has ${count(catalog.size, "project")}: ${ids}.${
          reader.withheld ? ` ${withheldLine(reader.withheld)}` : ""
        }`,
      )
      : findingOf("projects", "warning", NO_PROJECTS),
    ...discoveryAdvice(contents, unmapped).map((advice) =>
      findingOf("folders", meant ? "warning" : "note", advice)
    ),
    ...missing.length || !projects.length
      ? missing
      : [fine("notes", "Every listed note is there.")],
    ...clashes(projects),
    ...staleHandoffs(places, projects, staleBefore, now),
    ...catalog.head.leftBehind.map((each) =>
      findingOf("handoffs", "warning", leftBehindProblem(each, reader.isUser))
    ),
  ];
}
