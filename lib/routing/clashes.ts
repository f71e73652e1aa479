import type { Project } from "../config/types.ts";
import { words } from "../text/words.ts";

/** The keywords that several projects have, however each spaces or capitalises it. */
export function clashingKeywords(projects: Project[]): { keyword: string; ids: string[] }[] {
  const users = new Map<string, { keyword: string; ids: string[] }>();
  for (const { id, keywords } of projects.filter(({ auto }) => auto)) {
    for (const keyword of keywords) {
      const key = words(keyword).join("") || keyword;
      const entry = users.get(key) ?? users.set(key, { keyword, ids: [] }).get(key)!;
      if (!entry.ids.includes(id)) entry.ids.push(id);
    }
  }
  return [...users.values()].filter(({ ids }) => ids.length > 1);
}
