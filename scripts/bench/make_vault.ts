import { dirname, join } from "@std/path";
import { localDay } from "../../lib/text/dates.ts";
import { DAY } from "../../lib/text/format.ts";

const GRAMMAR = "the of and to a in is that for it with as we on this but not are from".split(" ");
const WORK = ("database migration postgres billing invoice customer deploy release latency cache " +
  "queue retry budget hiring roadmap pricing search index backup webhook newsletter design " +
  "review meeting contract vendor launch metric support onboarding").split(" ");
const SYLLABLES = "ba co di fen gal hu ka lor mi nu pra que ro sil ta ven wo xi yar zen".split(" ");
const ENDINGS = ["", "", "", "s", "ed", "ing"];
const VOCABULARY = 30_000;

/** Each folder with its share of the notes, in percent. */
const FOLDERS = Object.entries({
  notes: 35,
  daily: 20,
  meetings: 13,
  tasks: 10,
  decisions: 6,
  people: 5,
  lessons: 4,
  projects: 3,
  incidents: 2,
  runbooks: 1,
  inbox: 1,
}).flatMap(([folder, share]) => Array<string>(share).fill(folder));

/** A word for each rank. The words of work are spread among the thousand most common. */
function wordAt(rank: number): string {
  const real = rank % 30 === 0 && WORK[rank / 30 - 1];
  const digits = [...(rank + 20).toString(20)];
  return real || digits.map((digit) => SYLLABLES[parseInt(digit, 20)]).join("");
}

/**
 * Writes the same vault for the same size, which ClawVault can read too. Word frequencies follow
 * Zipf's law, a few notes get most links, most notes are short and a few long, and the dates span
 * the two years before `now`.
 */
export function makeVault(vault: string, size: number, now: number): void {
  let seed = size;
  const random = (): number => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) / 2 ** 32;
  const any = <T>(list: T[]): T => list[Math.floor(random() * list.length)]!;
  const skewed = (count: number): number => Math.floor(count ** random());
  const some = (count: number, make: () => string): string[] => Array.from({ length: count }, make);
  const topic = (): string => wordAt(skewed(VOCABULARY));
  const names = some(size, () => `${random() < 0.2 ? any(WORK) : topic()}-${topic()}`)
    .map((name, at) => `${name}-${at}`);
  const word = (): string => {
    const draw = random();
    if (draw < 0.015) return `[[${names[skewed(size)]}]]`;
    return draw < 0.42 ? any(GRAMMAR) : topic() + any(ENDINGS);
  };
  const sentence = (): string => `${some(8 + Math.floor(random() * 14), word).join(" ")}.`;
  const section = (): string =>
    `## ${topic()} ${topic()}\n\n` +
    (random() < 0.6
      ? some(4, sentence).join(" ")
      : some(4, () => `- ${any(["", "", "", "", "[x] ", "[x] ", "[ ] "])}${sentence()}`).join(
        "\n",
      ));
  const write = (path: string, text: string, time: number): void => {
    const file = join(vault, path);
    Deno.mkdirSync(dirname(file), { recursive: true });
    Deno.writeTextFileSync(file, text);
    Deno.utimeSync(file, new Date(time), new Date(time));
  };

  names.forEach((name, at) => {
    const folder = FOLDERS[at * 37 % 100]!;
    const time = now - DAY - Math.floor(random() ** 2 * 730 * DAY);
    const day = localDay(time);
    const fields = [`title: ${name.replaceAll("-", " ")}`, `date: ${day}`, `tags: [${any(WORK)}]`];
    if (folder === "projects") fields.push(`status: ${any(["active", "paused", "completed"])}`);
    if (folder === "tasks") {
      fields.push(`status: ${any(["done", "done", "done", "open", "in-progress", "blocked"])}`);
      fields.push(`priority: ${any(["low", "medium", "medium", "high", "high", "critical"])}`);
    }
    const below = folder === "daily"
      ? `${day.slice(0, 7)}/`
      : folder === "notes"
      ? `${any(WORK)}/`
      : "";
    const body = some(Math.min(100, Math.floor(1.5 / (1 - random()) ** 0.6)), section);
    write(
      `${folder}/${below}${name}.md`,
      `---\n${fields.join("\n")}\n---\n${body.join("\n\n")}\n`,
      time,
    );
  });
  const old = now - 3 * DAY;
  write(
    "work/atlas/_context.md",
    `# Atlas\n\nThe postgres database migration. ${sentence()}\n`,
    old,
  );
  const mapping = { id: "atlas", keywords: ["atlas"], context: ["work/atlas/_context.md"] };
  write("ctxhook.jsonc", JSON.stringify({ mappings: [mapping] }), old);
  const categories = [...new Set(FOLDERS)];
  write(".clawvault.json", JSON.stringify({ name: "bench", version: "1.0.0", categories }), old);
}
