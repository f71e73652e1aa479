import type { Config } from "../config/fields.ts";
import type { VaultFiles } from "../index/walk.ts";
import type { Deadline } from "../platform/deadline.ts";
import type { Problem } from "../platform/failure.ts";
import type { Places } from "../platform/places.ts";
import type { Catalog } from "../projects/catalog.ts";
import type { Policy } from "../reader/reader.ts";
import type { Session } from "./journal.ts";

/** What the domain knows of the host. An adapter satisfies it. */
export interface HostLimits {
  name: string;
  cap: number;
  measure(text: string): number;
  keepsContext: boolean;
  skillPrefix: string;
}

/** One call's surroundings, as a command hands them to the domain. */
export interface Context {
  places: Places;
  config: Config;
  catalog: Catalog;
  /** Lists the vault at most once, for discovery and the search index alike. */
  files?: VaultFiles;
  session: Session;
  /** Every output asks this what the session may see. */
  policy: Policy;
  host: HostLimits;
  /** The most that one answer may hold, in the host's units: its cap, or the config's if less. */
  room: number;
  /** The agent's current folder, from which listed paths must work. */
  cwd: string;
  now: number;
  deadline: Deadline;
  /** The client's process, where the host tells it. */
  pid?: number;
  /** An agent's shell runs this command, perhaps in a sandbox that hides other processes. */
  inAgentShell?: boolean;
  /** A person is there to read the answer. */
  attended: boolean;
  /** The projects that this chat's channel is mapped to. */
  channelProjects: string[];
  /** What lets this command write the folder, as the fix of a problem. */
  howToAllow(folder: string): string;
  /** Tells the user of a problem, naming cause and fix. A hook says each once a session. */
  report(problem: Problem): void;
}
