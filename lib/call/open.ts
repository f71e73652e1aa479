import type { Host } from "../hosts/host.ts";
import { hostAround, type HostName, HOSTS, isUsersShell } from "../hosts/list.ts";
import type { Look } from "../index/open_index.ts";
import type { Context } from "../journal/context.ts";
import { findOrigin, Journal, journalName } from "../journal/journal.ts";
import { NO_DEADLINE } from "../platform/deadline.ts";
import { describeProblem, Failure } from "../platform/failure.ts";
import { realPath } from "../platform/files.ts";
import { debugStep, type Io } from "../platform/io.ts";
import { findPlaces, type Places, readable, stateRoot } from "../platform/places.ts";
import { confine, type Grants } from "../platform/sandbox.ts";
import { type Catalog, loadCatalog } from "../projects/catalog.ts";
import { Reader } from "../reader/reader.ts";
import { oneLine } from "../text/format.ts";
import { upgradeState } from "../upgrade/upgrade.ts";
import { type Invocation, option, progressLine } from "./invocation.ts";

export interface Opening {
  io: Io;
  host: Host;
  places: Places;
  sessionId: string | undefined;
  /** Set if it is one of the session's subagents that calls. */
  agentId?: string;
  cwd: string;
  /** What the command needs besides reading the three places and writing the state. */
  grants?: Partial<Grants>;
  /** It only looks, so its journal is never stored. */
  isPreview?: boolean;
  /** The user runs it in their own terminal. */
  isUser?: boolean;
  /** Says whether the vault is to be walked. Without it, the index is taken as it stands. */
  look?(journal: Journal, stored: Catalog | undefined): Look | undefined;
  report: Context["report"];
}

/** A subagent has a journal of its own, which begins on its parent's projects. */
function openJournal({ places: { state }, sessionId, agentId, isPreview }: Opening): Journal {
  if (!sessionId || isPreview) return new Journal(state);
  const own = new Journal(state, journalName(sessionId));
  if (!agentId) return own;
  const journal = new Journal(state, journalName(`${sessionId}/${agentId}`));
  if (!journal.storedChars) {
    for (const key of ["active", "chosen", "loaded"] as const) journal.set(key, own.get(key));
  }
  return journal;
}

/** A host may put an id in lower case, where the config spells it as the chat's service does. */
function namesChat(configured: string[], id: string): boolean {
  return configured.some((each) => each === id || each.toLowerCase() === id);
}

/** Enters the sandbox, and only then reads the config and the journal. */
export async function openContext(opening: Opening): Promise<Context> {
  const { io, host, places, sessionId, agentId, cwd, grants, isUser, look, report } = opening;
  debugStep(io, `found the vault: ${places.vault ?? "none"}`);
  confine({
    read: [...readable(places), ...grants?.read ?? []],
    write: [places.stateRoot, ...grants?.write ?? []],
    run: grants?.run,
  });
  let journal = openJournal(opening);
  // A session that has begun with this release has already asked.
  if (!journal.get("origin") && await upgradeState(places)) journal = openJournal(opening);
  const { config, catalog, index } = await loadCatalog(places, (stored) => look?.(journal, stored));
  debugStep(io, "read the config");
  const pid = host.pid(io.env);
  const chatIds = host.chatIds?.(sessionId);
  const channelProjects = (chatIds ?? [])
    .map((chat) => catalog.linked().filter(({ channels }) => namesChat(channels, chat)))
    .find((projects) => projects.length)?.map(({ id }) => id) ?? [];
  const isOwners = !chatIds || chatIds.some((id) => namesChat(config.settings.ownerChats, id));
  const shared = isOwners ? undefined : channelProjects;
  const active = (): string[] => journal.get("active").map(({ id }) => id);
  const chosen = (): string[] => journal.get("chosen");
  if (sessionId && !agentId) {
    const { launch, work, vault } = places;
    const origin = journal.get("origin") ??
      { id: sessionId, host: host.name, launch, work, vault, parent: io.parent };
    // A resumed session runs in a new process.
    journal.set("origin", { ...origin, pid: pid ?? origin.pid });
  }
  return {
    places,
    config,
    catalog,
    index,
    journal,
    isSubagent: !!agentId,
    reader: new Reader({ places, cwd, shared, isUser, active, chosen, report }, catalog),
    host,
    room: Math.min(host.cap, config.settings.limits.contextChars),
    cwd,
    now: io.now,
    deadline: NO_DEADLINE,
    pid,
    attended: host.attended(io.env),
    channelProjects,
    howToAllow: (folder) => host.sandboxFix(folder, io.env) ?? `Make ${folder} writable.`,
    report,
  };
}

export interface ShellOptions {
  grants?(places: Places): Partial<Grants>;
  /** Says that the stored catalog will do, so that the vault need not be walked. */
  suffices?(stored: Catalog, places: Places, journal: Journal): boolean;
  /** It changes no session, unless one is named. */
  isPreview?: boolean;
}

/**
 * The context of a shell command. Inside a session it has that session's vault and work folder,
 * wherever the agent has gone since. The caller saves the journal if it means to.
 */
export async function openShell(call: Invocation, options: ShellOptions = {}): Promise<Context> {
  const { io } = call;
  const around = HOSTS[hostAround(io.env)];
  let host = call.host && !around.chatIds ? HOSTS[call.host] : around;
  const sessionId = option(call, "session") ?? io.env("CTXHOOK_SESSION") ?? host.sessionId(io.env);
  const origin = sessionId ? findOrigin(stateRoot(io.env), sessionId) : undefined;
  // A shared chat stays shared, whichever host the command line claims.
  if (origin && origin.host !== host.name) host = HOSTS[origin.host as HostName];
  const cwd = realPath(io.cwd()) ?? io.cwd();
  const launch = origin?.launch ?? host.launchFolder(io.env) ?? cwd;
  const places = findPlaces(io.env, launch, option(call, "vault") ?? origin?.vault, cwd);

  const progress = io.isTerminal("stderr") ? progressLine(io) : undefined;
  const ctx = await openContext({
    io,
    host,
    places,
    sessionId,
    isPreview: options.isPreview && !call.flags.session,
    agentId: option(call, "subagent") ?? host.subagentId?.(io.env),
    cwd,
    grants: options.grants?.(places),
    isUser: isUsersShell(io.env) && !options.isPreview,
    look: (journal, stored) =>
      stored && options.suffices?.(stored, places, journal)
        ? undefined
        : { deadline: NO_DEADLINE, progress },
    report: (problem) => io.err(`ctxhook: ${oneLine(describeProblem(problem))}\n`),
  });
  // A mistake's message quotes the config, which may name a private project.
  const hides = !ctx.reader.isUser && !ctx.config.broken && ctx.config.problems.length > 0 &&
    ctx.reader.withheld > 0;
  const mistake = {
    code: "config-mistake",
    message: "The config has a mistake.",
    fix: "`ctxhook doctor` in a terminal names it.",
  };
  const config = hides ? { ...ctx.config, problems: [mistake] } : ctx.config;
  return { ...ctx, config, inAgentShell: !!(sessionId ?? host.pid(io.env)) };
}

/** Set-up is for the owner's terminal, and a chat cannot tell who is asking. */
export function refuseInChat({ io, command }: Invocation): void {
  if (HOSTS[hostAround(io.env)].chatIds && !isUsersShell(io.env)) {
    throw new Failure({
      code: "not-in-chat",
      message: `Cannot run ${command} from a chat.`,
      fix: "Run it in a terminal.",
    });
  }
}

/** Throws unless the vault has a config that could be read, and reports its lesser problems. */
export function needConfig(
  { config, places, reader, report }: Context,
): void {
  if (places.vaultProblem) throw new Failure(places.vaultProblem);
  if (config.broken) {
    throw new Failure(
      reader.isShared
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
  if (!reader.isShared) config.problems.forEach(report);
}

/** Throws in a chat that others may read. */
export function needOwner({ reader }: Context, action: string): void {
  if (!reader.isShared) return;
  throw new Failure({
    code: "shared-chat",
    message: `Cannot ${action} in a shared chat: others can read it.`,
    fix: 'Use a chat listed in "ownerChats".',
  });
}

/** The context of a command that works on the whole config, which a shared chat may not see. */
export async function openVault(call: Invocation, options?: ShellOptions): Promise<Context> {
  const ctx = await openShell(call, options);
  needOwner(ctx, `run ${call.command}`);
  needConfig(ctx);
  return ctx;
}
