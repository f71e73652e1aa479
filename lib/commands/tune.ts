import { resolve } from "@std/path";
import { addKeyword, addMapping, removeKeyword } from "../config/edit_config.ts";
import { parseConfig } from "../config/parse_config.ts";
import type { Context } from "../session/context.ts";
import { additions, misfires, unusedKeywords } from "../routing/learning/advice.ts";
import { addExamples, readExamples } from "../routing/learning/examples.ts";
import { keepExact } from "../routing/learning/keep_exact.ts";
import { learnedFile, learnedFolder } from "../routing/learning/files.ts";
import { readLabelled } from "../routing/learning/labelled.ts";
import { type LogEntry, logFile, type Routed } from "../routing/learning/log.ts";
import { readRecords } from "../routing/learning/records.ts";
import { describeTuning, type Tuning } from "../routing/learning/report.ts";
import { study, train } from "../routing/learning/train.ts";
import { terminalPainter } from "../platform/colour.ts";
import { Failure } from "../platform/failure.ts";
import { realPath, remove, stat } from "../platform/files.ts";
import { replaceFile } from "../platform/replace_file.ts";
import { draftMappings } from "../projects/draft_mappings.ts";
import { findProjectFolders } from "../projects/project_folders.ts";
import { lineDiff } from "../text/line_diff.ts";
import { redact } from "../text/redact.ts";
import { type Invocation, option } from "./invocation.ts";
import { openShell, openVault, printJson } from "./open_shell.ts";

const PROMPT_CHARS = 2000;

async function reset(call: Invocation): Promise<void> {
  const ctx = await openShell(call);
  if (ctx.shared) throw new Failure("Cannot reset from a shared chat. Run it in a terminal.");
  for (const path of [learnedFolder(ctx), logFile(ctx)]) {
    remove(path);
    if (stat(path)) throw new Failure(`Cannot remove ${path}. Check its permissions.`);
  }
  if (call.flags.json) printJson(call.io, { reset: true });
  else call.io.out("Forgot the log, the corrections and the model. The config is as it was.\n");
}

function importFile(ctx: Context, file: string): number {
  if (!ctx.config.settings.learn) {
    throw new Failure(`Cannot import: "learn" is false in ${ctx.config.file}. Set it to true.`);
  }
  const labelled = readLabelled(file, ctx.catalog, true);
  if (!labelled.length) throw new Failure(`Cannot import ${file}: it has no prompts.`);
  addExamples(
    ctx,
    labelled.map(({ prompt, expect }) => ({
      prompt: redact(prompt.slice(0, PROMPT_CHARS)),
      expect: expect!,
    })),
  );
  return labelled.length;
}

async function examine(ctx: Context, imported: number): Promise<Tuning> {
  const { config, catalog, places } = ctx;
  const projects = catalog.projects();
  const studied = await study(ctx, readExamples(ctx));
  if (imported) keepExact(ctx, studied);
  const logged = readRecords<LogEntry>(logFile(ctx)).filter((entry) =>
    "prompt" in entry
  ) as Routed[];
  return {
    imported,
    logged: logged.length,
    labelled: studied.length,
    corrections: readRecords(learnedFile(ctx, "corrections.jsonl")).length,
    learner: config.settings.learn ? await train(ctx, studied) : undefined,
    misfires: misfires(studied, projects),
    additions: additions(studied, projects),
    unused: unusedKeywords(studied, logged, projects),
    // A mapping that was skipped for a mistake would be drafted a second time.
    unmapped: config.problems.length
      ? []
      : draftMappings(places.vault!, findProjectFolders(places.vault!), projects),
  };
}

/** Makes the proposed edits, and returns their diff. */
function apply({ config, catalog }: Context, { misfires, additions, unmapped }: Tuning): string[] {
  const file = realPath(config.file!)!;
  const saved = Deno.readTextFileSync(file);
  const bom = saved.startsWith("\ufeff") ? "\ufeff" : "";
  const before = saved.slice(bom.length);
  let text = before;
  for (const { id, keyword } of additions) text = addKeyword(text, id, keyword);
  for (const { id, keyword, remove } of misfires) {
    if (remove) text = removeKeyword(text, id, keyword);
  }
  for (const draft of unmapped) text = addMapping(text, draft);
  if (text === before) return [];
  if (parseConfig(text, file).projects.length !== catalog.size + unmapped.length) {
    throw new Failure(
      `Cannot edit ${file} safely, so it is unchanged. Run \`ctxhook tune\` and edit it by hand.`,
    );
  }
  replaceFile(file, bom + text);
  return lineDiff(before, text);
}

export async function run(call: Invocation): Promise<void> {
  const { io, flags } = call;
  const named = option(call, "import");
  if (flags.reset && (named || flags.apply)) {
    throw new Failure("Cannot both reset and learn. Run --reset alone.");
  }
  if (flags.reset) return reset(call);
  const file = named && (realPath(named) ?? resolve(named));
  const ctx = await openVault(
    call,
    ({ vault }) => ({ read: file ? [file] : [], write: flags.apply && vault ? [vault] : [] }),
  );
  const tuning = await examine(ctx, file ? importFile(ctx, file) : 0);
  const diff = flags.apply ? apply(ctx, tuning) : undefined;
  if (flags.json) return printJson(io, { ...tuning, diff });
  io.out(`${describeTuning(tuning, diff, terminalPainter(io)).join("\n")}\n`);
}
