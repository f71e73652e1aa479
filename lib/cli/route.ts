import { resolve } from "@std/path";
import { type Invocation, option, printJson } from "../call/invocation.ts";
import { openVault } from "../call/open.ts";
import { deliver } from "../inject/project/deliver.ts";
import type { Context } from "../journal/context.ts";
import { Journal } from "../journal/journal.ts";
import { Failure } from "../platform/failure.ts";
import { realPath } from "../platform/files.ts";
import { terminalPainter } from "../platform/io.ts";
import {
  explainVerdict,
  isStrong,
  MAX_OFFERS,
  pickWinners,
  type Routing,
  type Verdict,
} from "../routing/decide.ts";
import { score } from "../routing/learning/calibrate.ts";
import { readLabelled } from "../routing/learning/labelled.ts";
import { openRouter } from "../routing/route.ts";
import { currentTable } from "../routing/table/compile.ts";
import { typedText } from "../routing/typed_text.ts";
import { WEIGHTS } from "../routing/weights.ts";
import { clip, count, oneLine } from "../text/format.ts";

type Route = (prompt: string) => Promise<Routing>;

const OUTCOMES = ["loads", "offered", "lost on priority", "suppressed"] as const;

function idsOf({ projects, others }: Routing): { projects: string[]; offered: string[] } {
  return {
    projects: projects.map(({ id }) => id),
    offered: others.slice(0, MAX_OFFERS).map(({ id }) => id),
  };
}

function outcomeOf(verdict: Verdict, routing: Routing): typeof OUTCOMES[number] {
  const { projects, offered } = idsOf(routing);
  if (projects.includes(verdict.id)) return "loads";
  if (isStrong(verdict) && projects.length) return "lost on priority";
  return offered.includes(verdict.id) ? "offered" : "suppressed";
}

async function explain(call: Invocation, ctx: Context, routing: Routing): Promise<void> {
  const fresh = { ...ctx, journal: new Journal(ctx.places.state, undefined) };
  const { paths: files } = await deliver(fresh, routing.projects, { room: ctx.host.cap });
  const reasons = routing.verdicts.toSorted((a, b) => b.points - a.points).map((verdict) => ({
    project: verdict.id,
    outcome: outcomeOf(verdict, routing),
    by: verdict.by,
    match: verdict.what,
    why: explainVerdict(verdict),
  })).sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
  if (call.flags.json) return printJson(call.io, { ...idsOf(routing), files, reasons });
  const { load, offer, offerKeyword } = WEIGHTS;
  const paint = terminalPainter(call.io);
  const [loads, offers] = [routing.projects, routing.others.slice(0, MAX_OFFERS)]
    .map((projects) => oneLine(projects.map(({ name }) => name).join(", ")));
  const lines = [paint("bold", loads ? `Loads: ${loads}` : "Loads nothing.")];
  if (offers) lines.push(paint("bold", `Offers: ${offers}`));
  for (const { project, outcome, by, match, why } of reasons) {
    const state = paint(outcome === "loads" ? "green" : "yellow", outcome);
    lines.push(`  ${project}: ${state}. ${oneLine(`By ${by} "${match}": ${why}.`)}`);
  }
  if (!reasons.length) {
    lines.push("  No keyword, pattern or word from the notes is in what was typed.");
  } else {
    lines.push(
      paint(
        "dim",
        `  A match loads from ${load}, and is offered from ${offer} (a keyword from ${offerKeyword}).`,
      ),
    );
  }
  if (!ctx.reader.seesVault) {
    lines.push(
      "  This folder is outside the vault, so only a distinctive name or keyword loads, and only you see an offer.",
    );
  }
  if (files.length) lines.push("Notes:", ...files.map((path) => `  ${oneLine(path)}`));
  call.io.out(`${lines.join("\n")}\n`);
}

async function scoreFile(
  call: Invocation,
  ctx: Context,
  route: Route,
  file: string,
): Promise<void> {
  const lines: string[] = [];
  const results = [];
  for (const { prompt, expect, line } of readLabelled(file, ctx.catalog, false)) {
    const ids = idsOf(await route(prompt));
    const loaded = ids.projects;
    const { exact, wrong } = score([{ loaded, expect: expect ?? [] }]);
    if (expect) results.push({ loaded, expect, offered: ids.offered });
    if (call.flags.json) lines.push(JSON.stringify(ids));
    else if (!expect || !exact) {
      const wanted = expect
        ? `${wrong ? "wrong" : "missed"}, expected ${expect.join(", ") || "nothing"}, `
        : "";
      const offers = ids.offered.length ? `, offers ${ids.offered.join(", ")}` : "";
      const loads = loaded.join(", ") || "nothing";
      lines.push(oneLine(`${line}: ${wanted}loads ${loads}${offers}: ${clip(prompt, 100)}`));
    }
  }
  if (!call.flags.json && results.length) {
    const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
    const { exact, wrong } = score(results);
    const about = results.filter(({ expect }) => expect.length);
    const reached = about.filter(({ expect, loaded, offered }) =>
      [...loaded, ...offered].some((id) => expect.includes(id))
    );
    const unknown = about.filter(({ expect }) => expect.some((id) => !ctx.catalog.project(id)));
    lines.push(
      `${count(results.length, "prompt")}: ${percent(exact)} exactly right, ${
        percent(wrong)
      } with a wrong project.`,
    );
    if (about.length) {
      const share = percent(reached.length / about.length);
      lines.push(`Of the ${about.length} about a project, ${share} had it loaded or offered.`);
    }
    if (unknown.length) lines.push(`${unknown.length} expected what is not a project here.`);
  }
  call.io.out(lines.map((line) => `${line}\n`).join(""));
}

/** Says what a fresh session would load for a prompt, or for each of a file's. */
export async function run(call: Invocation): Promise<void> {
  const named = option(call, "file");
  if (!named === !call.operands.length) {
    throw new Failure({
      code: "usage",
      message: "Cannot route without one prompt or one file.",
      fix: 'Give a prompt, as in `ctxhook route "draft the newsletter"`, or --file.',
    });
  }
  const file = named && (realPath(named) ?? resolve(named));
  const ctx = await openVault(call, { grants: () => ({ read: file ? [file] : [] }) });
  const { catalog, config, reader } = ctx;
  // A file is scored as a session in the named vault would route it, wherever the command runs.
  const asInside = Boolean(file && call.flags.vault);
  const router = await openRouter(ctx, currentTable(ctx));
  const route: Route = async (prompt) => {
    const verdicts = await router(typedText(prompt, config.settings.limits.promptChars) ?? "", []);
    return pickWinners(
      catalog,
      verdicts,
      (project, reason) => asInside || reader.mayLoad(project, reason),
    );
  };
  await (file
    ? scoreFile(call, ctx, route, file)
    : explain(call, ctx, await route(call.operands.join(" "))));
}
