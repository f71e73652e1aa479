import { basename, join } from "@std/path";
import type { Context } from "../../lib/journal/context.ts";
import { NO_DEADLINE } from "../../lib/platform/deadline.ts";
import { listFolder, remove } from "../../lib/platform/files.ts";
import { findPlaces } from "../../lib/platform/places.ts";
import { type Catalog, loadCatalog } from "../../lib/projects/catalog.ts";
import { type Candidate, findCandidates } from "../../lib/routing/features.ts";
import { readRecords } from "../../lib/routing/learning/records.ts";
import { readPrompt } from "../../lib/routing/read_prompt.ts";
import { compileTable } from "../../lib/routing/table/compile.ts";
import { mayBeTypo } from "../../lib/routing/table/word_rarity.ts";
import { typedText } from "../../lib/routing/typed_text.ts";

/** A prompt as one vault's router measured it. */
export interface Sample {
  prompt: string;
  expect: string[];
  candidates: Candidate[];
  catalog: Pick<Catalog, "project">;
  vault: string;
  /** The file that it is from: a labelled set, or one person's chats. */
  set: string;
  /** It was typed to a coding agent about something else, so it is about no project. */
  isChat: boolean;
}

/** A label is a project's id in `expect`, or its path in `paths`. */
interface Line {
  prompt: string;
  expect?: string[];
  paths?: string[];
}

export function filesIn(folder: string): string[] {
  return listFolder(folder).map(({ name }) => join(folder, name))
    .filter((file) => file.endsWith(".jsonl")).sort();
}

/** Measures the labelled prompts and the chats against a vault. */
export async function measure(
  vault: string,
  labelled: string[],
  chats: string[],
): Promise<Sample[]> {
  const state = Deno.makeTempDirSync();
  const places = findPlaces(
    (name) => name === "CTXHOOK_STATE_DIR" ? state : undefined,
    vault,
    vault,
  );
  const { config, catalog } = await loadCatalog(places);
  const ctx = {
    places,
    config,
    catalog,
    report: () => {},
    deadline: NO_DEADLINE,
  } as unknown as Context;
  const table = compileTable(ctx);
  remove(state);
  if (!catalog.size) return [];
  const projects = new Map(catalog.projects().map((project) => [project.id, project]));
  const ids = new Map(catalog.projects().map(({ id, path }) => [path, id]));
  const samples: Sample[] = [];
  for (const file of [...labelled, ...chats]) {
    for (const { prompt, expect, paths = [] } of readRecords<Line>(file)) {
      const typed = typedText(prompt, config.settings.limits.promptChars) ?? "";
      samples.push({
        prompt,
        expect: expect ?? paths.map((path) => ids.get(path) ?? path),
        candidates: findCandidates(await readPrompt(ctx, table, typed, mayBeTypo)),
        catalog: { project: (id) => projects.get(id) },
        vault: basename(vault),
        set: basename(file, ".jsonl"),
        isChat: chats.includes(file),
      });
    }
  }
  return samples;
}
