import type { Project } from "../config/fields.ts";
import { VaultFiles } from "../index/walk.ts";
import { whyMissing } from "../notes/file.ts";
import { NO_DEADLINE } from "../platform/deadline.ts";
import type { Problem } from "../platform/failure.ts";
import { assembleProjects, type ProjectConfig } from "./assemble.ts";
import { EMPTY_SCAN, updateScan } from "./discovery/scan.ts";
import { listForDiscovery } from "./listing.ts";

export interface Survey {
  /** The projects that the vault has with `discover` on. */
  projects: Project[];
  /** Those of them that no mapping is about, which is what turning `discover` on adds. */
  unmapped: Project[];
  /** What iCloud has evicted of the projects' notes, and folders that link out of the vault. */
  problems: Problem[];
}

/** Looks at the whole vault afresh, for `init`, `doctor` and `tune`. It stores nothing. */
export function surveyVault(vault: string, config?: ProjectConfig): Survey {
  const { mappings = [], settings: { ignore = [] } = {} } = config ?? {};
  const settings = { discover: true, ignore };
  const listing = listForDiscovery(new VaultFiles(vault), NO_DEADLINE);
  const scan = updateScan(vault, EMPTY_SCAN, listing, NO_DEADLINE);
  const { projects } = assembleProjects(vault, { mappings, settings }, scan, []);
  const mapped = new Set(mappings.map(({ id }) => id));
  const paths = [
    ...projects.flatMap(({ path, context, handoff }) =>
      [path ?? [], context, handoff ?? []].flat()
    ),
    ...listing.unreadable.map((path) => path.replace(/\/$/, "")).filter((path) =>
      listing.links.includes(path) && !ignore.includes(path)
    ),
  ];
  const problems = paths.flatMap((path) => path && whyMissing(vault, path) || []);
  return {
    projects,
    unmapped: projects.filter(({ id }) => !mapped.has(id)),
    problems: [...new Map(problems.map((problem) => [problem.message, problem])).values()],
  };
}
