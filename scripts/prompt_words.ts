// Prints the stems that several people use in their prompts to agents, for
// lib/search/wording.ts. Usage: deno run -A scripts/prompt_words.ts FOLDER
// FOLDER has one JSON Lines file for each person, with a `prompt` on each line.
import { parseQuery } from "../lib/search/query.ts";
import { readPrompts } from "./memory_data.ts";

const MIN_PEOPLE = 3;

const uses = new Map<string, Set<string>>();
for (const { prompt, person } of readPrompts(Deno.args[0]!)) {
  const { terms } = parseQuery(prompt);
  // A long prompt is mostly pasted text.
  if (terms.length > 40) continue;
  for (const { word, stem, asking } of terms) {
    if (asking || !/^[a-z]{2,14}$/.test(word)) continue;
    uses.set(stem, (uses.get(stem) ?? new Set<string>()).add(person));
  }
}
const common = [...uses].filter(([, people]) => people.size >= MIN_PEOPLE);
console.log(common.map(([stem]) => stem).sort().join(" "));
