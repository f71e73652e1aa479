import type { Settings } from "../config/types.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import { clip, oneLine } from "../text/phrases.ts";
import { redact } from "../text/redact.ts";
import { isQuotable, locateNote, readNote } from "../vault/read_note.ts";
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
const FRONTMATTER_BYTES = 1 << 16;

/** A message as a recap keeps it. It is redacted before the cut, which could hide half a key. */
export function recapLine(text: string, { recapChars }: Settings["limits"]): string {
  return clip(oneLine(redact(text.slice(0, 2000))), recapChars);
}

/** Each file once, at the place of its last change. Past the limit, the earliest are dropped. */
export function latestFiles(files: string[]): string[] {
  return [...new Set(files.toReversed())].slice(0, MAX_FILES).reverse();
}

type Viewer = Pick<Context, "catalog" | "places" | "policy">;

function mayShowFile({ places: { vault }, policy }: Viewer, file: string): boolean {
  if (!vault || !isInside(vault, file)) return true;
  const path = withSlashes(file.slice(vault.length + 1));
  const note = isQuotable(path) ? locateNote(vault, path) : "missing";
  return typeof note === "string"
    ? policy.mayShowPath(path)
    : policy.mayShowNote(path, readNote(note, FRONTMATTER_BYTES) ?? "");
}

/**
 * The part of another session's recap that this session may see. If that session was on a project
 * or changed a note that this one may not see, none of its requests or replies is shown.
 */
export function visibleRecap(ctx: Viewer, recap: Recap): Recap {
  const files = recap.files.filter((file) => mayShowFile(ctx, file));
  const hidden = recap.projects.filter((id) => {
    const project = ctx.catalog.project(id);
    return !project || !ctx.policy.mayShowProject(project);
  });
  if (!hidden.length && files.length === recap.files.length) return recap;
  return { projects: recap.projects.filter((id) => !hidden.includes(id)), requests: [], files };
}
