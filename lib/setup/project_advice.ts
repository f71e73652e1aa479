// What `init` and `doctor` both say about a vault's projects.

import type { ConfigContents } from "../config/read_config.ts";
import type { Project } from "../config/types.ts";
import type { Problem } from "../platform/failure.ts";
import { count } from "../text/phrases.ts";
import { firstFew } from "./describe.ts";

export const NO_PROJECTS: Problem = {
  code: "no-projects",
  message: "No project was found. The brief, related notes, `ctxhook recall` and a code " +
    "repository's handoff still work.",
  fix: "To make a note or a folder a project, run:\nctxhook ctx --add PATH",
};

/** Says what `"discover": true` would add, unless the config has chosen for or against it. */
export function discoveryAdvice(
  { keys }: Pick<ConfigContents, "keys">,
  unmapped: Project[],
): Problem[] {
  if (!unmapped.length || keys?.includes("discover")) return [];
  const paths = firstFew(unmapped.map(({ note, path, name }) => note ?? path ?? name));
  return [{
    code: "discovery-off",
    message: `Turning discovery on would add ${count(unmapped.length, "project")}: ${paths}.`,
    fix: keys
      ? 'Add this to the config, or the same with false to end this advice:\n"discover": true,'
      : 'Put the config\'s list inside this:\n{ "discover": true, "mappings": [ … ] }',
  }];
}
