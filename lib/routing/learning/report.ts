import type { Paint } from "../../platform/io.ts";
import { clip, count, oneLine, printable } from "../../text/format.ts";
import type { Misfire, NewKeyword } from "./advice.ts";
import type { Score } from "./calibrate.ts";
import { MIN_EXAMPLES, type Training } from "./train.ts";

export interface Tuning {
  imported: number;
  logged: number;
  labelled: number;
  corrections: number;
  /** Missing where learning is switched off. */
  learner?: Training;
  misfires: Misfire[];
  additions: NewKeyword[];
  unused: { id: string; keywords: string[] }[];
  unmapped: { id: string; context: string[] }[];
}

const MAX_ROWS = 25;

function rates({ exact, wrong }: Score): string {
  return `${(100 * exact).toFixed(0)}% right and ${(100 * wrong).toFixed(1)}% wrong`;
}

function learnerLine(training: Training | undefined): string {
  if (!training) return 'Learning is off, because "learn" is false.';
  if (!training.result) {
    return `The learner is silent: it needs ${MIN_EXAMPLES} labelled prompts, with 8 for each of two projects. Corrections apply at once.`;
  }
  const { before, after } = training.result;
  return training.active
    ? `The learner is on. On prompts that it had not seen: ${rates(after)}, against ${
      rates(before)
    } without it.`
    : `The learner is silent: it does no better than the keywords, at ${rates(before)}.`;
}

/** The report's lines. `diff` is what `--apply` changed, if it ran. */
export function describeTuning(tuning: Tuning, diff: string[] | undefined, paint: Paint): string[] {
  const { imported, logged, labelled, corrections, misfires, additions, unused, unmapped } = tuning;
  const section = (title: string, rows: string[]): string[] => {
    const more = rows.length > MAX_ROWS ? [`  and ${rows.length - MAX_ROWS} more; see --json`] : [];
    return rows.length
      ? [
        "",
        paint("bold", title),
        ...rows.slice(0, MAX_ROWS).map((row) => `  ${oneLine(row)}`),
        ...more,
      ]
      : [];
  };
  const edits = misfires.filter(({ remove }) => remove).length + additions.length + unmapped.length;
  const colour = (line: string): string =>
    paint(
      line[0] === "+" ? "green" : line[0] === "-" ? "red" : "dim",
      printable(line),
    );
  return [
    ...imported ? [`Imported ${count(imported, "prompt")}.`] : [],
    `${count(logged, "prompt")} logged, ${labelled} labelled, ${count(corrections, "correction")}.`,
    learnerLine(tuning.learner),
    ...section(
      "Keywords that misfire",
      misfires.map(({ id, keyword, right, wrong, example, remove }) =>
        `${id}: ${remove ? "remove" : "watch"} "${keyword}", wrong ${wrong} of ${
          right + wrong
        }, as in "${clip(example, 60)}"`
      ),
    ),
    ...section(
      "Words worth adding",
      additions.map(({ id, keyword, missed }) =>
        `${id}: add "${keyword}", in ${missed} missed prompts`
      ),
    ),
    ...section(
      "Keywords that never fired (they do no harm, so they stay)",
      unused.map(({ id, keywords }) => `${id}: ${keywords.join(", ")}`),
    ),
    ...section(
      "Project folders with no mapping",
      unmapped.map(({ id, context }) => `${context.at(-1)}: map it as "${id}"`),
    ),
    "",
    ...diff?.length
      ? [paint("bold", `Made ${count(edits, "edit")} to the config:`), ...diff.map(colour)]
      : [
        edits
          ? `Run \`ctxhook tune --apply\` to make ${count(edits, "edit")} to the config.`
          : "The config needs no edit.",
      ],
  ];
}
