import { resolve } from "@std/path";
import type { Context } from "../session/context.ts";
import { deliver } from "../inject/project/deliver.ts";
import { Session } from "../session/store.ts";
import { score } from "../routing/learning/calibrate.ts";
import { loadLearner } from "../routing/learning/files.ts";
import { readLabelled } from "../routing/learning/labelled.ts";
import { terminalPainter } from "../platform/colour.ts";
import { Failure } from "../platform/failure.ts";
import { realPath } from "../platform/files.ts";
import { openRouter, type Routing } from "../routing/route.ts";
import { currentTable } from "../routing/table/table.ts";
import { typedText } from "../routing/typed_text.ts";
import { ENOUGH } from "../routing/weights.ts";
import { clip, count, oneLine } from "../text/phrases.ts";
import { type Invocation, option } from "./invocation.ts";
import { openVault, printJson } from "./open_shell.ts";

type Route = (prompt: string) => Promise<Routing>;

const idsOf = ({ projects }: Routing): string[] => projects.map(({ id }) => id);

async function explain(call: Invocation, ctx: Context, routing: Routing): Promise<void> {
  const projects = idsOf(routing);
  const fresh = { ...ctx, session: new Session(ctx.places.state, undefined) };
  const { paths: files } = await deliver(fresh, routing.projects, { room: ctx.host.cap });
  const reasons = routing.verdicts.map(({ id, loads, by, what, why }) => ({
    project: id,
    outcome: projects.includes(id) ? "loads" : loads ? "lost on priority" : "suppressed",
    by,
    match: what,
    why,
  })).sort((a, b) => a.outcome < b.outcome ? -1 : 1);
  if (call.flags.json) return printJson(call.io, { projects, files, reasons });
  const paint = terminalPainter(call.io);
  const lines = [
    paint(
      "bold",
      projects.length
        ? `Loads: ${routing.projects.map(({ name }) => name).join(", ")}`
        : "Loads nothing.",
    ),
  ];
  for (const { project, outcome, by, match, why } of reasons) {
    const state = paint(outcome === "loads" ? "green" : "yellow", outcome);
    lines.push(`  ${project}: ${state}. ${oneLine(`By ${by} "${match}": ${why}.`)}`);
  }
  if (!reasons.length) {
    lines.push("  No keyword, pattern or name from the notes is in what was typed.");
  }
  if (reasons.some(({ why }) => why.startsWith("worth"))) {
    lines.push(paint("dim", `  A match needs ${ENOUGH.toFixed(1)}.`));
  }
  if (ctx.places.outside) {
    lines.push(
      "  This folder is outside the vault, so only a name or a distinctive keyword loads.",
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
    const loaded = idsOf(await route(prompt));
    const { exact, wrong } = score([{ loaded, expect: expect ?? [] }]);
    if (expect) results.push({ loaded, expect });
    if (call.flags.json) lines.push(JSON.stringify({ projects: loaded }));
    else if (!expect || !exact) {
      const wanted = expect
        ? `${wrong ? "wrong" : "missed"}, expected ${expect.join(", ") || "nothing"}, `
        : "";
      lines.push(
        oneLine(`${line}: ${wanted}loads ${loaded.join(", ") || "nothing"}: ${clip(prompt, 100)}`),
      );
    }
  }
  const { exact, wrong } = score(results);
  if (!call.flags.json && results.length) {
    lines.push(
      `${count(results.length, "prompt")}: ${(100 * exact).toFixed(1)}% exactly right, ${
        (100 * wrong).toFixed(1)
      }% with a wrong project.`,
    );
  }
  call.io.out(lines.map((line) => `${line}\n`).join(""));
}

/** Says what a fresh session would load for a prompt, or for each of a file's. */
export async function run(call: Invocation): Promise<void> {
  const named = option(call, "file");
  if (!named === !call.operands.length) {
    throw new Failure(
      'Cannot route: give a prompt, as in `ctxhook route "draft the newsletter"`, or --file.',
    );
  }
  const file = named && (realPath(named) ?? resolve(named));
  const ctx = await openVault(call, () => ({ read: file ? [file] : [] }));
  // A file is scored for the vault that is named, wherever the command happens to run.
  if (file && call.flags.vault) ctx.places.outside = false;
  const router = await openRouter(ctx, await loadLearner(ctx), await currentTable(ctx));
  const route: Route = (prompt) =>
    router(typedText(prompt, ctx.config.settings.limits.promptChars) ?? "", []);
  await (file
    ? scoreFile(call, ctx, route, file)
    : explain(call, ctx, await route(call.operands.join(" "))));
}
