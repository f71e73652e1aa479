import { lastPart } from "../../vault/note_path.ts";
import type { Note } from "../../vault/parse_note.ts";
import type { NoteKind } from "./entry.ts";

const KIND_NAMES: Partial<Record<NoteKind, string>> = {
  decision: "decision adr decisionlog decisionrecord",
  lesson: "lesson learning lessonslearned til retro retrospective",
  project: "project",
  person: "person people contact relationship",
  incident: "incident postmortem outage bug problem",
  runbook: "runbook playbook sop troubleshooting recovery",
  goal: "goal okr objective roadmap",
  task: "task todo commitment backlog",
  handoff: "handoff handover",
};

const KIND_BY_NAME = new Map(
  Object.entries(KIND_NAMES).flatMap(([kind, names]) =>
    names.split(" ").flatMap((name) => [name, `${name}s`].map((key) => [key, kind] as const))
  ),
) as Map<string, NoteKind>;

/** Letters alone, so that `[[People]]`, `03 - People` and `👥 people` are the same. */
export function lettersOf(label: string): string {
  return label.toLowerCase().replace(/[^a-z]+/g, "");
}

/** By the frontmatter, else the tags, else the folders (as `lettersOf` gives them), else the name. */
export function kindOf({ fields, tags, name }: Note, folders: string[]): NoteKind {
  if (name.startsWith("_last-session")) return "handoff";
  if (name === "_context") return "project";
  const stated = ["memorytype", "type", "kind", "category", "categories"]
    .flatMap((key) => fields.get(key) ?? []);
  // `#project/atlas` files a note under a project; `#type/project` makes it one.
  const named = [...stated, ...tags.map(lastPart)].map(lettersOf);
  // Only `Projects/Atlas.md` and `Projects/Atlas/Atlas.md` are projects, not all notes below.
  const isMain = lettersOf(name) === folders.at(-1) || /^(?:index|readme|overview)$/i.test(name);
  const around = folders.filter((folder, at) =>
    KIND_BY_NAME.get(folder) !== "project" || folders.length - at <= (isMain ? 2 : 1)
  );
  const inName = /\b(?:runbook|playbook|postmortem|adr(?=.\d))\b/i.exec(name)?.[0] ?? name;
  const byName = KIND_BY_NAME.get(lettersOf(inName));
  return [...named, ...around.reverse()].map((label) => KIND_BY_NAME.get(label)).find(Boolean) ??
    (byName && !["project", "person", "task"].includes(byName) ? byName : "note");
}
