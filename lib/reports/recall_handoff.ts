// `recall` with no vault. One handoff and its history are small enough to read with no index.

import { stemOf } from "../index/terms.ts";
import { FROM } from "../notes/work/marks.ts";
import { ancestorsOf, descendants, isTitled } from "../notes/work/outline.ts";
import { newestFirst } from "../notes/work/read.ts";
import { parseQuery } from "../search/query.ts";
import { oneLine } from "../text/format.ts";
import { isUnspaced, words } from "../text/words.ts";
import type { HandoffVersion } from "./handoff_versions.ts";

export interface Passage {
  text: string;
  /** The heading above it, or "". */
  title: string;
  day: string;
  isCurrent: boolean;
  /** The share of the query's words that it has. */
  score: number;
}

/** The passages that have at least half of the query's words. With no query, the handoff's own. */
export function recallHandoff(versions: HandoffVersion[], query: string): Passage[] {
  const terms = parseQuery(query).terms.filter(({ weak }) => !weak);
  const scoreOf = (text: string): number => {
    const stems = new Set(words(text).map(stemOf));
    const found = terms.filter(({ word, stem }) =>
      isUnspaced(word) ? text.includes(word) : stems.has(stem)
    );
    return found.length / terms.length;
  };
  const passages = new Map<string, Passage>();
  for (const { handoff: { root, day }, isCurrent } of versions) {
    for (const node of descendants(root).filter((node) => node.text && !isTitled(node))) {
      const title = oneLine(ancestorsOf(node).findLast(isTitled)?.text ?? "").replace(FROM, "");
      const text = oneLine(node.text);
      const score = terms.length ? scoreOf(`${title} ${text}`) : +isCurrent;
      if (score >= 0.5) passages.set(text, { text, title, day, isCurrent, score });
    }
  }
  return newestFirst([...passages.values()])
    .sort((a, b) => b.score - a.score || +b.isCurrent - +a.isCurrent);
}
