import { type Invocation, option, printJson, wholeNumber } from "../call/invocation.ts";
import { needOwner, openShell } from "../call/open.ts";
import { type Profile, PROFILES } from "../config/fields.ts";
import { activeProjects } from "../journal/active.ts";
import { historyOf, workHere } from "../journal/work.ts";
import { Failure } from "../platform/failure.ts";
import { terminalPainter } from "../platform/io.ts";
import type { Project } from "../projects/project.ts";
import { withView } from "../reader/view.ts";
import { handoffVersions } from "../reports/handoff_versions.ts";
import { type Passage, recallHandoff } from "../reports/recall_handoff.ts";
import { explainChoice, explainScore, formatBlock } from "../search/format.ts";
import { recall, type RecallResult } from "../search/recall.ts";
import { clip, oneLine } from "../text/format.ts";
import { suggest } from "../text/nearest.ts";
import { loneProject } from "./reported.ts";

const CHOICES = ["auto", ...PROFILES] as const;
const PASSAGES = 12;

export async function run(call: Invocation): Promise<void> {
  const { io, flags } = call;
  const profile = chosenProfile(option(call, "profile"));
  const limit = wholeNumber(call, "limit");
  const ctx = await openShell(call, { grants: () => ({ run: (profile ?? "auto") === "auto" }) });
  const { config, places: { vault } } = ctx;
  needOwner(ctx, "recall");
  if (ctx.places.vaultProblem) throw new Failure(ctx.places.vaultProblem);
  const query = call.operands.join(" ").trim().slice(0, config.settings.limits.queryChars);
  const lone = await loneProject(ctx);
  if (lone) {
    return printPassages(
      call,
      lone,
      recallHandoff(handoffVersions(ctx, lone), query).slice(0, limit ?? PASSAGES),
    );
  }
  if (!vault) {
    throw new Failure({
      code: "no-vault",
      message: "Cannot recall: there is no vault here.",
      fix: "Pass --vault DIR, or run `ctxhook init` in it.",
    });
  }
  // A config that cannot be read may have exclusions that are not known.
  if (config.broken) throw new Failure(config.problems[0]!);
  config.problems.forEach(ctx.report);
  const projects = activeProjects(ctx);
  const found = await withView(
    ctx,
    (view) =>
      recall(ctx, view, {
        query,
        profile: profile ?? config.settings.recall.profile,
        limit,
        projects,
        history: async () => historyOf(ctx, await workHere(ctx, [])),
      }),
  );
  if (flags.json) return printJson(io, asJson(found, !!flags.explain));
  const block = formatBlock(found, terminalPainter(io), flags.explain && explainScore);
  const text = [flags.explain && explainChoice(found), block].filter(Boolean).join("\n\n");
  if (text) io.out(`${text}\n`);
  else if (io.isTerminal("stderr")) io.err("Nothing relevant. `--explain` says why.\n");
}

function printPassages({ io, flags }: Invocation, project: Project, passages: Passage[]): void {
  const memories = passages.map(({ title, score, text, day, isCurrent }) => (
    { path: project.handoff, title, score, snippet: clip(text, 400), day, history: !isCurrent }
  ));
  if (flags.json) return printJson(io, { profile: "handoff", memories });
  const lines = memories.map(({ title, snippet, day, history }) =>
    `- ${title && `${title}: `}${snippet} (${history ? "history, " : ""}${day})\n`
  );
  if (lines.length) io.out(`From ${oneLine(project.handoff!)}:\n${lines.join("")}`);
  else if (io.isTerminal("stderr")) io.err("Nothing relevant in the handoff or its history.\n");
}

function chosenProfile(word: string | undefined): Profile | "auto" | undefined {
  const profile = CHOICES.find((name) => name === word?.toLowerCase());
  if (word === undefined || profile) return profile;
  throw new Failure({
    code: "bad-option",
    message: `Unknown profile "${word}".`,
    fix: suggest(word, CHOICES, `Use ${CHOICES.join(", ")}.`),
  });
}

function asJson({ profile, reason, memories, previous }: RecallResult, explain: boolean): object {
  const all = previous ? [previous.memory, ...memories] : memories;
  return {
    profile,
    ...explain && { reason },
    memories: all.sort((a, b) => b.score - a.score).map((
      { note, title, score, snippet, parts },
    ) => ({
      path: note.path,
      title,
      score: +score.toPrecision(6),
      snippet,
      ...explain && { parts },
    })),
  };
}
