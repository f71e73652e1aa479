import { dirname, join } from "@std/path";
import { stat } from "../../lib/platform/files.ts";

const SYLLABLES = "ba ko ri ta mu len vor shi pa del no zu fen gra li tho".split(" ");

/** A made-up word that is different for each number. */
export function coin(number: number): string {
  return [0, 4, 8, 12].map((shift) => SYLLABLES[(number * 7919 + 13 >> shift) & 15]).join("");
}

const TOPICS = ("garden budget roadmap interview invoice travel podcast contract kitchen lecture " +
  "release survey wedding museum dentist insurance recipe concert lease workshop").split(" ");

function topic(number: number): string {
  return TOPICS[number % TOPICS.length]!;
}

/** Writes a vault of `count` projects once. Project 0 is a newsletter; a third have a pattern. */
export function projectVault(scratch: string, count: number, settings: object = {}): string {
  const vault = join(scratch, ["projects", count, ...Object.keys(settings)].join("-"));
  if (stat(vault)) return vault;
  const write = (path: string, text: string): string => {
    Deno.mkdirSync(dirname(join(vault, path)), { recursive: true });
    Deno.writeTextFileSync(join(vault, path), text);
    return path;
  };
  const facts = (n: number): string =>
    Array.from(
      { length: 12 },
      (_, i) =>
        `- The ${topic(n + i)} for ${coin(n * 12 + i + 9000)} is waiting on the ${
          topic(n * i)
        } team.\n`,
    ).join("");
  const mappings = Array.from({ length: count }, (_, n) => {
    const id = n ? coin(n) : "newsletter";
    const area = `Area ${n % 6}`;
    return {
      id,
      name: id[0]!.toUpperCase() + id.slice(1),
      keywords: [
        id,
        coin(n + 20_000),
        `${coin(n + 30_000)} ${topic(n)}`,
        `${topic(n + 3)} ${coin(n + 40_000)}`,
      ],
      patterns: n % 3 ? [] : [`(write|draft|send).*?(${id}|${coin(n + 50_000)})`],
      context: [
        write(`${area}/_context.md`, `# ${area}\n\n${facts(n % 6)}`),
        write(`${area}/${id}/_context.md`, `# ${id}\n\n${facts(n + 6)}`),
        write(
          `${area}/${id}/_last-session.md`,
          `---\nupdated: 2027-01-01\n---\n## Next actions\n\n${facts(n + 7)}`,
        ),
      ],
      suggestSkills: ["weekly-update"],
      priority: 2,
    };
  });
  write(
    "ctxhook.jsonc",
    `// ${count} projects\n${JSON.stringify({ ...settings, mappings }, null, 2)}`,
  );
  const commit = ["-c", "user.name=B", "-c", "user.email=b@example.com", "commit", "-qm", "Notes"];
  for (const args of [["init", "-q", "-b", "main"], ["add", "."], commit]) {
    new Deno.Command("git", { args, cwd: vault }).outputSync();
  }
  return vault;
}

/** Labelled prompts for the first ten projects of such a vault, as JSON Lines. */
export function labelledPrompts(count: number): string {
  let seed = 7;
  const pick = (range: number): number => (seed = seed * 48271 % 0x7fffffff) % range;
  return Array.from({ length: count }, () => {
    const project = pick(11);
    const own = (): string => coin(1000 + project * 300 + pick(1 + pick(300)));
    const prompt = `can you ${topic(pick(20))} the ${own()} and ${
      coin(pick(3000))
    } for ${own()} please`;
    return `${
      JSON.stringify({
        prompt,
        expect: project < 10 ? [project ? coin(project) : "newsletter"] : [],
      })
    }\n`;
  }).join("");
}
