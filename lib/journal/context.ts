import type { Config } from "../config/fields.ts";
import type { Index } from "../index/open_index.ts";
import type { Deadline } from "../platform/deadline.ts";
import type { Problem } from "../platform/failure.ts";
import type { Places } from "../platform/places.ts";
import type { Catalog } from "../projects/catalog.ts";
import type { Reader } from "../reader/reader.ts";
import type { Journal } from "./journal.ts";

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
  /** Every project, private ones too. It is for bookkeeping, and never for an output. */
  catalog: Catalog;
  /** Missing where there is no vault, or its config cannot be read. */
  index?: Index;
  journal: Journal;
  /** The journal is a subagent's, whose requests are not the user's and whose work is its parent's. */
  isSubagent?: boolean;
  /** Every output gets its notes and projects from this. */
  reader: Reader;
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
