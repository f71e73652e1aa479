// Reads the data on which search is measured. A data folder holds:
//   vaults/NAME/          a vault
//   questions/NAME.jsonl  { question, notes: [paths that answer it], answer: "words of the answer" }
//   chats/PERSON.jsonl    { prompt }, none of them about any of the vaults
import { join } from "@std/path";
import type { Context } from "../lib/journal/context.ts";
import { NO_DEADLINE } from "../lib/platform/deadline.ts";
import { listFolder, readText } from "../lib/platform/files.ts";
import type { Places } from "../lib/platform/places.ts";
import { loadCatalog } from "../lib/projects/catalog.ts";
import { commonReader } from "../lib/reader/reader.ts";

export interface Question {
  question: string;
  notes: string[];
  answer: string;
}

function readLines<T>(file: string): T[] {
  return (readText(file) ?? "").split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

function namesIn(folder: string): string[] {
  return listFolder(folder).map(({ name }) => name).sort();
}

/** Files that differ only in a closing number are one team's, and count as one person. */
export function readPrompts(folder: string): { prompt: string; person: string }[] {
  return namesIn(folder).flatMap((name) =>
    readLines<{ prompt: string }>(join(folder, name))
      .map(({ prompt }) => ({ prompt, person: name.replace(/(?:-\d)?\.jsonl$/, "") }))
  );
}

/** Each vault with its questions, if it has any, and a session's context in it. */
export async function* eachVault(
  data: string,
  scratch: string,
): AsyncGenerator<{ vault: string; questions: Question[]; ctx: Context }> {
  for (const name of namesIn(join(data, "vaults"))) {
    const vault = Deno.realPathSync(join(data, "vaults", name));
    const places = { vault, state: join(scratch, name), outside: false } as Places;
    const loaded = await loadCatalog(places, () => ({ deadline: NO_DEADLINE }));
    const reader = commonReader(places, loaded.catalog);
    const ctx = { ...loaded, places, reader, cwd: vault, now: Date.now(), deadline: NO_DEADLINE };
    const questions = readLines<Question>(join(data, "questions", `${name}.jsonl`));
    yield { vault, questions, ctx: ctx as Context };
  }
}
