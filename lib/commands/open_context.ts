import type { Host } from "../hosts/host.ts";
import { type Deadline, NO_DEADLINE } from "../platform/deadline.ts";
import { debugStep } from "../platform/debug.ts";
import type { Io } from "../platform/io.ts";
import { confine, type Grants } from "../platform/sandbox.ts";
import { Policy } from "../privacy/policy.ts";
import { loadCatalog } from "../projects/load_catalog.ts";
import type { Context } from "../session/context.ts";
import { Session } from "../session/store.ts";
import { type Places, readable } from "../vault/places.ts";
import { VaultFiles } from "../vault/walk.ts";

export interface Opening {
  io: Io;
  host: Host;
  places: Places;
  sessionId: string | undefined;
  cwd: string;
  /** What the command needs besides reading the three places and writing the state. */
  grants?: Partial<Grants>;
  /** Gives a deadline if the vault is to be searched for new projects, and otherwise nothing. */
  renewal?(session: Session): Deadline | undefined;
  report: Context["report"];
}

/** Enters the sandbox, and only then reads the config and the session. */
export async function openContext(
  { io, host, places, sessionId, cwd, grants, renewal, report }: Opening,
): Promise<Context> {
  debugStep(io, `found the vault: ${places.vault ?? "none"}`);
  confine({
    read: [...readable(places), ...grants?.read ?? []],
    write: [places.stateRoot, ...grants?.write ?? []],
    run: grants?.run,
  });
  const session = new Session(places.state, sessionId);
  const files = places.vault ? new VaultFiles(places.vault) : undefined;
  const deadline = files && renewal?.(session);
  const { config, catalog } = await loadCatalog(places, deadline && { files, deadline });
  debugStep(io, "read the config");
  const pid = host.pid(io.env);
  const chatIds = host.chatIds?.(sessionId);
  const channelProjects = (chatIds ?? [])
    .map((chat) => catalog.linked().filter(({ channels }) => channels.includes(chat)))
    .find((projects) => projects.length)?.map(({ id }) => id) ?? [];
  const isOwners = !chatIds || chatIds.some((id) => config.settings.ownerChats.includes(id));
  const shared = isOwners ? undefined : channelProjects;
  const active = (): string[] => session.get("active").map(({ id }) => id);
  const chosen = (): string[] => session.get("chosen");
  const ctx: Context = {
    places,
    config,
    catalog,
    files,
    session,
    host,
    room: Math.min(host.cap, config.settings.limits.contextChars),
    cwd,
    now: io.now,
    deadline: NO_DEADLINE,
    pid,
    attended: host.attended(io.env),
    policy: new Policy(
      { vault: places.vault, outside: places.outside, shared, active, chosen },
      catalog,
      report,
    ),
    channelProjects,
    howToAllow: (folder) => host.sandboxFix(folder, io.env) ?? `Make ${folder} writable.`,
    report,
  };
  if (sessionId) {
    const { launch, work, vault } = places;
    const origin = session.get("origin") ??
      { id: sessionId, host: host.name, launch, work, vault, parent: io.parent };
    // A resumed session runs in a new process.
    session.set("origin", { ...origin, pid: pid ?? origin.pid });
  }
  return ctx;
}
