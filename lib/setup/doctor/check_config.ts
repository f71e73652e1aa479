import { join } from "@std/path";
import { HANDOFF_NOTE, type Project } from "../../config/types.ts";
import type { Context } from "../../session/context.ts";
import { stat } from "../../platform/files.ts";
import { clashingKeywords } from "../../routing/clashes.ts";
import { count } from "../../text/phrases.ts";
import { CONFIG_NAMES } from "../../vault/places.ts";
import { locateNote } from "../../vault/read_note.ts";
import { locateRespelled } from "../../vault/respell.ts";
import { type Finding, fine, some, splitFix } from "./finding.ts";

function missingNotes(vault: string, project: Project): Finding[] {
  const { id, context, signals, folder } = project;
  const findings = [...context, ...signals ? [signals] : []].flatMap((path): Finding[] => {
    let found = locateNote(vault, path);
    if (found === "missing") found = locateRespelled(vault, path);
    // A handoff is made by the first /handoff.
    if (typeof found !== "string" || found === "missing" && path.endsWith(HANDOFF_NOTE)) return [];
    const message = `"${id}" lists ${path}, which is ${found}.`;
    const fix = "Put the note there, or mend its path in the config.";
    return [{ check: "notes", level: "error", message, fix }];
  });
  if (findings.length || folder !== null && stat(join(vault, folder))) return findings;
  return [{
    check: "notes",
    level: folder === null ? "note" : "error",
    message: `"${id}" has no folder${folder ? ` ${folder}` : ""}, so its handoff cannot be saved.`,
    fix: 'Set "folder" in its mapping to a folder of the vault.',
  }];
}

function clashes(projects: Project[]): Finding[] {
  const priority = new Map(projects.map(({ id, priority }) => [id, priority]));
  return clashingKeywords(projects).map(({ keyword, ids }) => {
    const top = Math.max(...ids.map((id) => priority.get(id)!));
    const winners = ids.filter((id) => priority.get(id) === top);
    // A tie is the way to load several projects with one word, so it may well be meant.
    const tie = winners.length === ids.length;
    return {
      check: "keywords",
      level: tie ? "note" : "warning",
      message: `"${keyword}" belongs to ${some(ids)}, and loads ${
        tie ? "them all" : `only ${some(winners)}`
      }.`,
      fix: "If that is not what you mean, keep the keyword in one mapping.",
    };
  });
}

export function checkConfig({ places: { vault }, config, catalog }: Context): Finding[] {
  const check = "config";
  if (!vault || !config.file) {
    const message = vault ? `The vault ${vault} has no config.` : "There is no vault here.";
    const fix = "Run `ctxhook init` in your vault. Until then, no prompt loads a project.";
    return [{ check, level: "warning", message, fix }];
  }
  const findings = config.problems.map((problem): Finding => (
    { check, level: "error", ...splitFix(problem) }
  ));
  if (CONFIG_NAMES.every((name) => stat(join(vault, name)))) {
    const message = `${CONFIG_NAMES[1]} is ignored, because ${CONFIG_NAMES[0]} is beside it.`;
    findings.push({ check, level: "warning", message, fix: "Keep one of the two." });
  }
  if (config.broken) return findings;
  const projects = catalog.projects();
  const notes = projects.flatMap((project) => missingNotes(vault, project));
  return [
    fine(check, `${config.file} maps ${count(catalog.size, "project")}.`),
    ...findings,
    ...notes.length ? notes : [fine("notes", "Every listed note is there.")],
    ...clashes(projects),
  ];
}
