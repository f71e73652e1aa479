// `ctx --apply`, which makes a whole set-up one edit of the config.

import { type Invocation, option, printJson } from "../call/invocation.ts";
import { openVault } from "../call/open.ts";
import { EDITS } from "../call/typed_skill.ts";
import { editConfigFile } from "../config/edit_config.ts";
import type { Mapping } from "../config/fields.ts";
import { readConfigText } from "../config/read_config.ts";
import { takeDraft } from "../hosts/drafts.ts";
import type { Context } from "../journal/context.ts";
import { Failure } from "../platform/failure.ts";
import { readText } from "../platform/files.ts";
import { readInput } from "../platform/stdin.ts";
import { assembleProjects, surveyOf } from "../projects/assemble.ts";
import { readIdentities } from "../projects/identity.ts";
import type { Project } from "../projects/project.ts";
import { clashingKeywords } from "../routing/learning/advice.ts";
import { everydayWarning } from "../routing/table/forms.ts";
import { mergeProposal, readProposal } from "../setup/proposal.ts";
import { firstLines } from "../text/budget.ts";
import { count, oneLine } from "../text/format.ts";
import { redact } from "../text/secrets.ts";

/** An agent's shell may leave stdin open for good. */
const PATIENCE_MS = 5000;

async function readGiven(call: Invocation, { places }: Context): Promise<string> {
  const draft = option(call, "draft");
  if (draft) return takeDraft(places.stateRoot, draft);
  return new TextDecoder().decode(await readInput(call.io, () => PATIENCE_MS));
}

/** What the user may not expect of the projects that these mappings are about. */
function warningsOn(projects: Project[], mappings: Mapping[]): string[] {
  const touched = projects.filter(({ id, path }) =>
    mappings.some((each) => each.id === id || each.path === path)
  );
  const live = projects.filter(({ finished }) => !finished);
  return [
    ...touched.filter(({ finished }) => finished).map(({ id, note }) =>
      `${id} is not listed or routed to, since ${note ?? "its place"} says that it is finished.`
    ),
    ...touched.flatMap((project) => everydayWarning(project) ?? []),
    ...clashingKeywords(live).filter(({ ids }) => touched.some(({ id }) => ids.includes(id)))
      .map(({ keyword, ids }) => `"${keyword}" belongs to ${ids.join(" and ")}. Keep it in one.`),
  ];
}

export async function run(call: Invocation): Promise<number> {
  const { io, flags, operands } = call;
  const other = [...EDITS, "clear", "print", "stdin", "typed"].find((name) => flags[name]);
  if (!flags.apply || other || operands.length) {
    throw new Failure({
      code: "usage",
      message: flags.apply
        ? `Cannot use --apply with ${other ? `--${other}` : "a project or a file"}.`
        : "Cannot use --dry-run or --draft without --apply.",
      fix: "Run `ctxhook ctx --apply` with the JSON on stdin.",
    });
  }
  const dryRun = !!flags["dry-run"];
  const ctx = await openVault(call, {
    grants: ({ vault }) => ({ write: vault && !dryRun ? [vault] : [] }),
  });
  const { config: { file }, places, reader } = ctx;
  const { mistakes, ...proposal } = readProposal(ctx, await readGiven(call, ctx));
  if (mistakes.length) {
    const lines = mistakes.map((mistake) => `  ${redact(oneLine(mistake))}\n`).join("");
    io.err(`ctxhook: Cannot apply this, so the config is as it was:\n${lines}`);
    return 1;
  }
  let merged = mergeProposal(ctx, readText(file!) ?? "", proposal);
  if (!dryRun) {
    await editConfigFile(
      file!,
      places.stateRoot,
      (text) => (merged = mergeProposal(ctx, text, proposal)).text,
    );
  }
  const config = readConfigText(merged.text, file!);
  const all = await ctx.index!.use((rows) =>
    assembleProjects(surveyOf(places.vault!, rows), config, readIdentities(places.state)).projects
  ).then((projects) => projects.filter((project) => reader.knows(project)));
  const projects = all.filter(({ finished }) => !finished).map(({ id, path }) => ({ id, path }));
  const [{ diff }, warnings] = [merged, warningsOn(all, proposal.mappings)];
  if (flags.json) printJson(io, { dryRun, diff, warnings, projects });
  else {
    const others = projects.filter(({ id }) => !config.mappings.some((each) => each.id === id));
    const lines = [
      diff.length ? `${dryRun ? "Would change" : "Changed"} ${file}:` : "Nothing to change.",
      ...diff,
      ...warnings.map((warning) => `Warning: ${warning}`),
      `That makes ${count(projects.length, "project")}.`,
      ...others.length ? ['These have no mapping, and stay unless "ignore" has them:'] : [],
      ...firstLines(others.map(({ id, path }) => `${id}: ${path}`), 3000, (n) => `and ${n} more`),
    ];
    io.out(`${lines.map(oneLine).join("\n")}\n`);
  }
  return 0;
}
