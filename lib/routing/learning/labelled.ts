import type { Context } from "../../journal/context.ts";
import { Failure } from "../../platform/failure.ts";
import { attempt, readText, stat } from "../../platform/files.ts";
import type { Catalog } from "../../projects/catalog.ts";
import { projectsNamed } from "../../projects/find.ts";
import { parseObject } from "../../text/json.ts";
import { suggest } from "../../text/nearest.ts";
import { pickWinners } from "../decide.ts";
import { splitWords } from "../words.ts";
import { score } from "./calibrate.ts";
import { promptKey } from "./corrections.ts";
import { addCorrections, readCorrections } from "./examples.ts";
import type { Studied } from "./train.ts";

const MAX_BYTES = 64 << 20;

export interface Labelled {
  prompt: string;
  /** Missing where the line has no label. */
  expect?: string[];
  line: number;
}

/** The file's lines or, where it was saved as one JSON list, its items. */
function rowsOf(text: string): string[] {
  const list: unknown = text.trimStart()[0] === "[" && attempt(() => JSON.parse(text));
  return Array.isArray(list) ? list.map((item) => JSON.stringify(item)) : text.split(/\r\n?|\n/);
}

/** Reads JSON Lines of `{"prompt", "expect"}`. Throws, naming the line, at one that is not. */
export function readLabelled(file: string, catalog: Catalog, needLabels: boolean): Labelled[] {
  const unreadable = (why: string, fix: string): Failure =>
    new Failure({ code: "labels-unreadable", message: `Cannot read ${file}: ${why}.`, fix });
  if ((stat(file)?.size ?? 0) > MAX_BYTES) {
    throw unreadable("it is over the limit of 64 MB", "Split it.");
  }
  const text = readText(file);
  if (text === undefined) {
    throw unreadable("it is missing, unreadable or no regular file", "Check its path.");
  }
  if (text.includes("\0")) {
    throw unreadable("it is not UTF-8 text", "Save it as UTF-8.");
  }
  const projects = catalog.projects();
  const ids = new Map(projects.map(({ id }) => [id, id]));
  return rowsOf(text).flatMap((row, index): Labelled[] => {
    if (/^\s*(?:$|#|\/\/|```)/.test(row)) return [];
    const fail = (why: string, fix: string): Failure =>
      new Failure({ code: "bad-label", message: `${file}:${index + 1}: ${why}`, fix });
    const fields = new Map(
      Object.entries(parseObject(row.trim().replace(/,$/, "")) ?? {}).map((
        [key, value],
      ) => [key.toLowerCase(), value]),
    );
    const [prompt, given] = [fields.get("prompt"), fields.get("expect")];
    if (typeof prompt !== "string" || needLabels && given === undefined) {
      throw fail(
        "each line must be one JSON object.",
        'Write it as {"prompt": "draft the post", "expect": ["blog"]}.',
      );
    }
    const expect = given === undefined
      ? undefined
      : [given ?? []].flat().map((label) => String(label).trim()).filter(Boolean).map((label) => {
        const named = ids.has(label) ? [] : projectsNamed(projects, label, false);
        if (named.length === 1) ids.set(label, named[0]!.id);
        if (ids.has(label) || !needLabels) return ids.get(label) ?? label;
        throw fail(
          `there is no project "${label}".`,
          suggest(label, [...ids.values()], "Run `ctxhook ctx` to list them."),
        );
      });
    return [{ prompt, expect, line: index + 1 }];
  });
}

/** With more misses than this, it is the model's job. */
const MAX_MISSES = 50;

/** Makes the few labelled prompts that route wrongly route right, and teaches nothing beyond them. */
export function keepExact(
  ctx: Context,
  studied: Studied[],
): void {
  const missed = studied.filter(({ verdicts, expect }) =>
    !score([{ expect, loaded: pickWinners(ctx.catalog, verdicts).projects.map(({ id }) => id) }])
      .exact
  );
  if (!missed.length || missed.length > MAX_MISSES) return;
  const stored = new Map(
    readCorrections(ctx.places.state).map((
      { key, expect },
    ) => [key, expect.join()]),
  );
  addCorrections(
    ctx.places.state,
    missed.map(({ prompt, expect }) => ({
      prompt,
      expect,
      instead: [],
      key: promptKey(splitWords(prompt)),
      terms: {},
      at: ctx.now,
    }))
      .filter(({ key, expect }) => stored.get(key) !== expect.join()),
  );
}
