import type { Settings } from "../config/types.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import { projectsWithIds } from "../projects/catalog.ts";
import { clip } from "../text/phrases.ts";
import { oneLine } from "../text/printable.ts";
import { redact } from "../text/redact.ts";
import type { Context } from "./context.ts";

/** What a session did, in short. */
export interface Recap {
  /** Ids of all the projects that the session had been on, since its words may tell of any. */
  projects: string[];
  requests: string[];
  /** Absolute paths, the one changed last at the end. */
  files: string[];
  reply?: string;
}

const MAX_FILES = 60;

/** A message as a recap keeps it. It is redacted before the cut, which could hide half a key. */
export function recapLine(text: string, { recapChars }: Settings["limits"]): string {
  return clip(oneLine(redact(text.slice(0, 2000))), recapChars);
}

/** Each file once, at the place of its last change. Past the limit, the earliest are dropped. */
export function latestFiles(files: string[]): string[] {
  return [...new Set(files.toReversed())].slice(0, MAX_FILES).reverse();
}

/**
 * The part of another session's recap that this session may see. If that session was on a project
 * or changed a note that is closed to this one, none of its requests or replies is shown.
 */
export function visibleRecap(
  { catalog, places: { vault }, policy }: Pick<Context, "catalog" | "places" | "policy">,
  recap: Recap,
): Recap {
  const known = projectsWithIds(catalog, recap.projects);
  const projects = known.filter((project) => policy.mayShowProject(project)).map(({ id }) => id);
  const files = recap.files.filter((file) =>
    !vault || !isInside(vault, file) ||
    policy.mayShowFile(withSlashes(file.slice(vault.length + 1)))
  );
  const mayQuote = policy.mayShowWork(recap.projects, recap.files);
  return mayQuote ? { ...recap, projects, files } : { projects, files, requests: [] };
}
