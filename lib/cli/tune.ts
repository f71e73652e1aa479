import { basename, resolve } from "@std/path";
import { type Invocation, option, printJson } from "../call/invocation.ts";
import { openShell, openVault } from "../call/open.ts";
import {
  addMapping,
  addToMapping,
  editConfigFile,
  removeFromMapping,
} from "../config/edit_config.ts";
import { readConfig } from "../config/read_config.ts";
import type { Context } from "../journal/context.ts";
import { CONTEXT_NOTE } from "../notes/names.ts";
import { Failure } from "../platform/failure.ts";
import { realPath, remove, stat } from "../platform/files.ts";
import { terminalPainter } from "../platform/io.ts";
import { surveyVault } from "../projects/assemble.ts";
import { additions, misfires, unusedKeywords } from "../routing/learning/advice.ts";
import { addExamples, readCorrections, readExamples } from "../routing/learning/examples.ts";
import { keepExact, readLabelled } from "../routing/learning/labelled.ts";
import {
  learnedFolder,
  type LogEntry,
  logFile,
  readRecords,
  type Routed,
} from "../routing/learning/records.ts";
import { describeTuning, type Tuning } from "../routing/learning/report.ts";
import { study, train } from "../routing/learning/train.ts";
import { lineDiff } from "../text/line_diff.ts";
import { redact } from "../text/secrets.ts";

const PROMPT_CHARS = 2000;

async function reset(call: Invocation): Promise<void> {
  const ctx = await openShell(call);
  if (ctx.reader.isShared) {
    throw new Failure({
      code: "shared-chat",
      message: "Cannot reset from a shared chat.",
      fix: "Run it in a terminal.",
    });
  }
  for (const path of [learnedFolder(ctx.places.state), logFile(ctx.places.state)]) {
    remove(path);
    if (stat(path)) {
      throw new Failure({
        code: "state-unwritable",
        message: `Cannot remove ${path}.`,
        fix: "Check its permissions.",
      });
    }
  }
  if (call.flags.json) printJson(call.io, { reset: true });
  else call.io.out("Forgot the log, the corrections and the model. The config is as it was.\n");
}

function importFile(ctx: Context, file: string): number {
  if (!ctx.config.settings.learn) {
    throw new Failure({
      code: "learning-off",
      message: `Cannot import: "learn" is false in ${ctx.config.file}.`,
      fix: "Set it to true.",
    });
  }
  const labelled = readLabelled(file, ctx.catalog, true);
  if (!labelled.length) {
    throw new Failure({
      code: "labels-unreadable",
      message: `Cannot import ${file}: it has no prompts.`,
      fix: "Give it one JSON object a line.",
    });
  }
  const learnable = labelled.filter(({ expect }) => ctx.reader.mayLearn(expect));
  addExamples(
    ctx,
    learnable.map(({ prompt, expect }) => ({
      prompt: redact(prompt.slice(0, PROMPT_CHARS)),
      expect: expect!,
    })),
  );
  return learnable.length;
}

async function examine(ctx: Context, imported: number): Promise<Tuning> {
  const { config, catalog, places } = ctx;
  const projects = catalog.projects().filter((project) => ctx.reader.mayLoad(project, "named"));
  const studied = await study(ctx, readExamples(places.state));
  if (imported) keepExact(ctx, studied);
  const logged = readRecords<LogEntry>(logFile(places.state)).filter((entry) =>
    "prompt" in entry
  ) as Routed[];
  return {
    imported,
    logged: logged.length,
    labelled: studied.length,
    corrections: readCorrections(places.state).length,
    learner: config.settings.learn ? await train(ctx, studied) : undefined,
    misfires: misfires(studied, projects),
    additions: additions(studied, projects),
    unused: unusedKeywords(studied, logged, projects),
    unmapped: await unmappedFolders(ctx),
  };
}

/** The project folders that only a mapping would bring in, since `discover` is off. */
async function unmappedFolders({ config, places, reader }: Context): Promise<Tuning["unmapped"]> {
  // A mapping that was skipped for a mistake would be proposed a second time.
  if (config.settings.discover || config.problems.length) return [];
  return (await surveyVault(places.vault!, readConfig(config.file))).unmapped
    .filter((project) => basename(project.note ?? "") === CONTEXT_NOTE && reader.mayShow(project))
    .map(({ id, name, keywords, context, priority }) => ({
      id,
      name,
      keywords,
      context,
      priority,
    }));
}

/** Makes the proposed edits, and returns their diff. */
async function apply(
  { config, catalog, places }: Context,
  { misfires, additions, unmapped }: Tuning,
): Promise<string[]> {
  const removals = misfires.filter(({ remove }) => remove);
  const { mappings } = readConfig(config.file);
  const { before, after } = await editConfigFile(config.file!, places.stateRoot, (text) => {
    for (const id of new Set([...additions, ...removals].map(({ id }) => id))) {
      const { path, keywords } = catalog.project(id)!;
      const mapping = mappings.find((one) => one.id === id);
      if (!mapping) text = addMapping(text, { id, path, keywords });
      // A mapping's keywords replace those that were found, so it must list those too.
      else if (!mapping.keywords) {
        for (const keyword of keywords) text = addToMapping(text, id, "keywords", keyword);
      }
    }
    for (const { id, keyword } of additions) text = addToMapping(text, id, "keywords", keyword);
    for (const { id, keyword } of removals) text = removeFromMapping(text, id, "keywords", keyword);
    return unmapped.reduce(addMapping, text);
  });
  return before === after ? [] : lineDiff(before, after);
}

export async function run(call: Invocation): Promise<void> {
  const { io, flags } = call;
  const named = option(call, "import");
  if (flags.reset && (named || flags.apply)) {
    throw new Failure({
      code: "usage",
      message: "Cannot both reset and learn.",
      fix: "Run --reset alone.",
    });
  }
  if (flags.reset) return reset(call);
  const file = named && (realPath(named) ?? resolve(named));
  const ctx = await openVault(
    call,
    {
      grants: ({ vault }) => ({
        read: file ? [file] : [],
        write: flags.apply && vault ? [vault] : [],
      }),
    },
  );
  const tuning = await examine(ctx, file ? importFile(ctx, file) : 0);
  const diff = flags.apply ? await apply(ctx, tuning) : undefined;
  if (flags.json) return printJson(io, { ...tuning, diff });
  io.out(`${describeTuning(tuning, diff, terminalPainter(io)).join("\n")}\n`);
}
