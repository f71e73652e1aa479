import { dirname, join } from "@std/path";
import { listNotes, walk } from "../lib/index/walk.ts";
import { NO_DEADLINE } from "../lib/platform/deadline.ts";
import { localDay } from "../lib/text/dates.ts";
import { DAY } from "../lib/text/format.ts";
import { ROOT } from "./run.ts";

/** The day on which the example's notes are current. */
const WRITTEN_FOR = Date.parse("2026-12-10");

/** Copies an example vault, with its dates moved so that it reads as if written this week. */
export function copyExample(vault: string, name: "vault" | "plain-vault" = "vault"): void {
  const example = join(ROOT, "examples", name);
  const shift = Date.parse(localDay(Date.now())) - WRITTEN_FOR;
  const moved = (text: string): string =>
    text.replace(
      /\d{4}-\d\d-\d\d/g,
      (day) => new Date(Date.parse(day) + shift).toISOString().slice(0, 10),
    );
  const yesterday = new Date(Date.now() - DAY / 2);
  const notes = listNotes(example, walk(example), NO_DEADLINE).notes.map(({ path }) => path);
  for (const path of name === "vault" ? ["ctxhook.jsonc", ...notes] : notes) {
    const copy = join(vault, moved(path));
    Deno.mkdirSync(dirname(copy), { recursive: true });
    const text = Deno.readTextFileSync(join(example, path));
    Deno.writeTextFileSync(copy, moved(text));
    Deno.utimeSync(copy, yesterday, yesterday);
  }
}
