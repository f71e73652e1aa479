import { join } from "@std/path";
import { listFolder, modifiedAt } from "../platform/files.ts";
import { vaultsFolder } from "../platform/state_folder.ts";
import type { Origin } from "./state.ts";
import { Session, sessionFile, sessionsFolder } from "./store.ts";

/** Where a session began, for a command that knows only its id. */
export function findOrigin(stateRoot: string, id: string): Origin | undefined {
  const vaults = vaultsFolder(stateRoot);
  const [latest] = listFolder(vaults)
    .map(({ name }) => join(vaults, name))
    .map((state) => ({ state, time: modifiedAt(sessionFile(state, id)) }))
    .sort((a, b) => b.time - a.time);
  return latest?.time ? new Session(latest.state, id).get("origin") ?? undefined : undefined;
}

/** A vault's sessions, for reading only, the one last written first. */
export function* recentSessions(state: string): Generator<Session> {
  const folder = sessionsFolder(state);
  const files = listFolder(folder)
    .filter(({ name }) => name.endsWith(".jsonl"))
    .map(({ name }) => join(folder, name))
    .map((file) => ({ file, time: modifiedAt(file) }))
    .sort((a, b) => b.time - a.time);
  for (const { file } of files) yield new Session(state, undefined, file);
}
