import type { Project } from "../config/types.ts";
import type { Context } from "../session/context.ts";
import type { Verdict } from "./evidence.ts";
import type { Reading } from "./judge.ts";
import { matchPatterns } from "./patterns.ts";
import type { Findings } from "./read_prompt.ts";
import type { Routing } from "./route.ts";
import { weighTerms } from "./weigh_terms.ts";
import { weighMentions } from "./weigh_mentions.ts";
import { weighPattern } from "./weigh_pattern.ts";
import { splitWords } from "./words.ts";
import type { Catalog } from "../projects/catalog.ts";

/** One project's folder holds the other's. */
function areRelated({ folder: a }: Project, { folder: b }: Project): boolean {
  return a !== null && b !== null && (`${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`));
}

/** Verdicts by keywords, then patterns, then the projects' own vocabulary. */
export async function decide(
  ctx: Context,
  findings: Findings,
  active: string[],
): Promise<Verdict[]> {
  const { catalog, places: { outside } } = ctx;
  const projects = new Map<string, Project>();
  const project = (id: string): Project =>
    projects.get(id) ?? projects.set(id, catalog.project(id)!).get(id)!;
  const related = (a: string, b: string): boolean => areRelated(project(a), project(b));
  const reading: Reading = { ...findings, active, outside, related };
  let verdicts = weighMentions(reading);
  if (outside) return verdicts;
  const offer = (verdict: Verdict): void => {
    const earlier = verdicts.find(({ id }) => id === verdict.id);
    if (earlier && (earlier.negated || earlier.loads || !verdict.loads)) return;
    verdicts = [...verdicts.filter((other) => other !== earlier), verdict];
  };
  if (!verdicts.some(({ loads }) => loads)) {
    for (
      const { id, source, start, end } of await matchPatterns(
        findings.patterns,
        findings.text,
        ctx,
      )
    ) {
      const [from, to] = [start, end].map((at) => splitWords(findings.text.slice(0, at)).length);
      offer(
        weighPattern(
          reading,
          id,
          source,
          from!,
          Math.min(to!, findings.words.length),
          findings.text.slice(end, end + 4),
        ),
      );
    }
  }
  const termMatch = weighTerms(reading);
  // A name from one project's notes is only the topic when another project is asked for.
  const rival = termMatch &&
    verdicts.find(({ id, loads }) => loads && id !== termMatch.id && !related(id, termMatch.id));
  if (termMatch?.loads && rival && termMatch.points > rival.points + 1 && rival.by !== "folder") {
    Object.assign(rival, {
      loads: false,
      why: `overruled: "${termMatch.what}" is in the notes of ${termMatch.id} alone`,
    });
    offer(termMatch);
  } else if (termMatch) {
    offer(
      rival && termMatch.loads
        ? { ...termMatch, loads: false, why: `${rival.id} is what is asked for` }
        : termMatch,
    );
  }
  return verdicts;
}

/** Of the matches, the highest priority wins and ties all load. A correction outranks them all. */
export function pickWinners(catalog: Catalog, verdicts: Verdict[]): Routing {
  const matches = verdicts.filter(({ loads }) => loads).map(({ id, by }) => {
    const project = catalog.project(id)!;
    return { project, rank: by === "correction" ? Infinity : project.priority };
  }).sort((a, b) => a.project.name < b.project.name ? -1 : 1);
  const top = Math.max(...matches.map(({ rank }) => rank));
  const projects = matches.filter(({ rank }) => rank === top).map(({ project }) => project);
  const passedOver = matches.map(({ project }) => project)
    .filter((loser) => !projects.some((winner) => winner === loser || areRelated(winner, loser)));
  return { projects, passedOver, verdicts };
}
