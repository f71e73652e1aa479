import type { Host } from "../hosts/host.ts";
import { hostAround, type HostName, HOSTS } from "../hosts/list.ts";
import { VaultFiles } from "../index/walk.ts";
import type { Context } from "../journal/context.ts";
import { findOrigin, Session } from "../journal/journal.ts";
import { type Deadline, NO_DEADLINE } from "../platform/deadline.ts";
import { describeProblem, Failure, type Problem } from "../platform/failure.ts";
import { realPath } from "../platform/files.ts";
import { debugStep, type Io } from "../platform/io.ts";
import { findPlaces, type Places, readable, stateRoot } from "../platform/places.ts";
import { confine, type Grants } from "../platform/sandbox.ts";
import { loadCatalog } from "../projects/load_catalog.ts";
import { Policy } from "../reader/reader.ts";
import { oneLine } from "../text/format.ts";
import { type Invocation, option } from "./invocation.ts";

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

/**
 * The context of a shell command. Inside a session it has that session's vault and work folder,
 * wherever the agent has gone since. The caller saves the session if it means to.
 */
export async function openShell(
  call: Invocation,
  grants?: (places: Places) => Partial<Grants>,
): Promise<Context> {
  const { io } = call;
  let host = HOSTS[call.host ?? hostAround(io.env)];
  const sessionId = option(call, "session") ?? io.env("CTXHOOK_SESSION") ?? host.sessionId(io.env);
  const origin = sessionId ? findOrigin(stateRoot(io.env), sessionId) : undefined;
  // A shared chat stays shared, whichever host the command line claims.
  if (origin && origin.host !== host.name) host = HOSTS[origin.host as HostName];
  const cwd = realPath(io.cwd()) ?? io.cwd();
  const launch = origin?.launch ?? host.launchFolder(io.env) ?? cwd;
  const places = findPlaces(io.env, launch, option(call, "vault") ?? origin?.vault, cwd);
  const report = (problem: Problem): void =>
    io.err(`ctxhook: ${oneLine(describeProblem(problem))}\n`);
  const opening = { io, host, places, sessionId, cwd, grants: grants?.(places), report };
  // Completion runs at each press of Tab.
  const renewal = call.command === "completions" ? undefined : () => NO_DEADLINE;
  return {
    ...await openContext({ ...opening, renewal }),
    inAgentShell: !!(sessionId ?? host.pid(io.env)),
  };
}

/** The context of a hook that is run from a shell. It changes no session, unless one is named. */
export async function openPreview(
  call: Invocation,
  grants: (places: Places) => Partial<Grants>,
): Promise<Context> {
  const ctx = await openShell(call, grants);
  return call.flags.session ? ctx : { ...ctx, session: new Session(ctx.places.state, undefined) };
}

/** Set-up is for the owner's terminal, and a chat cannot tell who is asking. */
export function refuseInChat({ io, command }: Invocation): void {
  if (HOSTS[hostAround(io.env)].chatIds && io.env("CTXHOOK_SESSION")) {
    throw new Failure({
      code: "not-in-chat",
      message: `Cannot run ${command} from a chat.`,
      fix: "Run it in a terminal.",
    });
  }
}

/** Throws unless the vault has a config that could be read, and reports its lesser problems. */
export function needConfig(
  { config, places, policy, report }: Context,
): void {
  if (places.vaultProblem) throw new Failure(places.vaultProblem);
  if (config.broken) {
    throw new Failure(
      policy.isShared
        ? {
          code: "config-broken",
          message: "Cannot read the config.",
          fix: "Its owner can run `ctxhook doctor`.",
        }
        : config.problems[0]!,
    );
  }
  if (!config.file) {
    const where = places.vault ? `${places.vault} has no ctxhook.jsonc` : "there is no vault here";
    throw new Failure({
      code: "config-missing",
      message: `Cannot find any project: ${where}.`,
      fix: "Run `ctxhook init` in your vault, or pass --vault.",
    });
  }
  if (!policy.isShared) config.problems.forEach(report);
}

/** The context of a command that works on the whole config, which a shared chat may not see. */
export async function openVault(
  call: Invocation,
  grants?: (places: Places) => Partial<Grants>,
): Promise<Context> {
  const ctx = await openShell(call, grants);
  if (ctx.policy.isShared) {
    throw new Failure({
      code: "shared-chat",
      message: `Cannot run ${call.command} in a shared chat.`,
      fix: 'Use a chat listed in "ownerChats".',
    });
  }
  needConfig(ctx);
  return ctx;
}
