import { loadConfig } from "../config/load_config.ts";
import type { Scene } from "../session/scene.ts";
import type { Host } from "../hosts/host.ts";
import { NO_DEADLINE } from "../platform/deadline.ts";
import type { Io } from "../platform/io.ts";
import { confine, type Grants } from "../platform/sandbox.ts";
import { ORIGIN, Session } from "../state/session.ts";
import { type Places, readable } from "../vault/places.ts";

export interface Opening {
  io: Io;
  host: Host;
  places: Places;
  sessionId: string | undefined;
  cwd: string;
  /** What the command needs besides reading the three places and writing the state. */
  grants?: Partial<Grants>;
  report(problem: string): void;
}

/** Enters the sandbox, and only then reads the config and the session. */
export async function openScene(
  { io, host, places, sessionId, cwd, grants, report }: Opening,
): Promise<Scene> {
  confine({
    read: [...readable(places), ...grants?.read ?? []],
    write: [places.stateRoot, ...grants?.write ?? []],
    run: grants?.run,
  });
  const config = await loadConfig(places);
  const session = new Session(places.state, sessionId);
  const pid = host.pid(io.env);
  const scene: Scene = {
    places,
    config,
    session,
    host,
    room: Math.min(host.cap, config.settings.limits.contextChars),
    cwd,
    now: io.now,
    deadline: NO_DEADLINE,
    pid,
    attended: host.attended(io.env),
    channelProjects: [],
    report,
  };
  if (sessionId) {
    const { launch, work, vault } = places;
    const origin = session.get(ORIGIN) ??
      { id: sessionId, host: host.name, launch, work, vault, parent: io.parent, startedAt: io.now };
    // A resumed session runs in a new process.
    session.set(ORIGIN, { ...origin, pid: pid ?? origin.pid });
  }
  const chatIds = host.chatIds?.(sessionId);
  if (chatIds) {
    const placed = config.placed();
    scene.channelProjects = chatIds
      .map((id) => placed.filter(({ channels }) => channels.includes(id)).map(({ id }) => id))
      .find((ids) => ids.length) ?? [];
    const owned = chatIds.some((id) => config.settings.ownerChats.includes(id));
    if (!owned) scene.shared = scene.channelProjects;
  }
  return scene;
}
