// The state folder as 0.1 and 0.2 left it. Nothing else knows those formats. Each step can be done
// twice, and the old files go last, so a migration that is cut short is simply done again.

import { join } from "@std/path";
import { touch } from "../journal/active.ts";
import { Journal } from "../journal/journal.ts";
import { readWorked, type Worked, workedFile } from "../journal/last_worked.ts";
import { EMPTY_STATE, type Entry, type SessionState, type Turn } from "../journal/state.ts";
import { attempt, listFolder, modifiedAt, readPrivate } from "../platform/files.ts";
import type { Places } from "../platform/places.ts";
import { replacePrivate } from "../platform/write.ts";
import { readIdentities, writeIdentities } from "../projects/identity.ts";
import { workFolderId } from "../projects/project.ts";
import { type Correction, promptKey } from "../routing/learning/corrections.ts";
import { readCorrections, subjectTerms } from "../routing/learning/examples.ts";
import { learnedFile, writeRecords } from "../routing/learning/records.ts";
import { splitWords } from "../routing/words.ts";
import { shortHash } from "../text/hash.ts";
import { type Json, parseObject } from "../text/json.ts";
import { OLD_NAMES } from "./upgrade.ts";

/** What `sessions/NAME.jsonl` had besides today's values. */
interface OldSession extends Partial<Omit<SessionState, "turn">> {
  turn?: Turn & { handedOffAt?: number };
  progress?: { requests: string[]; reply?: string; edited: string[] };
  worked?: Worked;
}

/** A line of `work/PROJECT/NAME.jsonl`. */
interface OldWork {
  at: number;
  projects?: string[];
  requests?: string[];
  files?: string[];
  reply?: string;
}

const KEPT_VALUES = [
  "origin",
  "active",
  "chosen",
  "loaded",
  "offered",
  "cleared",
  "related",
  "briefed",
  "reported",
  "contextUsed",
  "reminded",
  "readTo",
  "handedOff",
  "taught",
] as const;

function linesOf(file: string): Json[] {
  return readPrivate(file).split("\n").map(parseObject).filter((line) => line !== undefined);
}

/** The names in a folder of journals, without their ending. */
function journalsIn(folder: string): string[] {
  return listFolder(folder).flatMap(({ name }) => name.endsWith(".jsonl") ? name.slice(0, -6) : []);
}

function entriesOf(project: string, { at, requests = [], files, reply }: OldWork): Entry[] {
  const entry = { project, at, clock: Math.min(at, Date.now()) };
  const outcome = files?.length || reply
    ? [{ ...entry, reply, files: files?.length ? files : undefined }]
    : [];
  return [...requests.map((request) => ({ ...entry, request })), ...outcome];
}

function migrateIds(state: string): void {
  const known = attempt(() =>
    JSON.parse(readPrivate(join(state, "project-ids.json"))) as [string, string][]
  );
  if (!known?.length || readIdentities(state).length) return;
  const unknown = { note: null, handoff: null, former: [], files: [], text: "" };
  writeIdentities(state, known.map(([path, id]) => ({ id, path, ...unknown })));
}

/** `records` has the session's unsaved work by the hash of a project's id. */
function migrateSession(
  state: string,
  name: string,
  old: OldSession,
  records: Map<string, OldWork[]>,
  isUntold: boolean,
): void {
  const journal = new Journal(state, name);
  if (journal.get("origin") || journal.entries.length) return;
  for (const key of KEPT_VALUES) if (old[key] !== undefined) journal.set(key, old[key]);
  const { turn = EMPTY_STATE.turn, progress, origin } = old;
  journal.set("turn", turn);
  const lines = [...records.values()].flat();
  touch(
    journal,
    [
      old.touched,
      old.loaded,
      old.active?.map(({ id }) => id),
      ...lines.map(({ projects }) => projects),
    ].flatMap((ids) => ids ?? []),
  );
  for (const project of journal.get("touched")) {
    const entries = records.get(shortHash(project))?.flatMap((work) => entriesOf(project, work)) ??
      [];
    for (const entry of entries) journal.add(entry);
    if (entries.length && !isUntold) journal.add({ project, at: 0, clock: 0, told: Date.now() });
  }
  const isSettled = !progress?.edited.length && (turn.ended || old.turn?.handedOffAt);
  if (origin && isUntold && !isSettled) {
    const filed = new Set(
      lines.flatMap(({ requests = [], files = [] }) => [...requests, ...files]),
    );
    const isNew = (text: string): boolean => !filed.has(text);
    const [files, requests] = [progress?.edited.filter(isNew), progress?.requests.filter(isNew)];
    const [only, second] = journal.get("active");
    const project = only && !second ? only.id : workFolderId({ checkout: origin.work });
    const rest = [{ at: turn.at, requests, files, reply: progress?.reply }, {
      at: turn.at,
      requests: turn.requests.filter(isNew),
    }];
    for (const entry of rest.flatMap((work) => entriesOf(project, work))) journal.add(entry);
  }
  journal.save();
}

export function migrate({ state }: Places): true {
  migrateIds(state);
  const records = new Map<string, Map<string, OldWork[]>>();
  for (const { name: project } of listFolder(join(state, "work"))) {
    for (const name of journalsIn(join(state, "work", project))) {
      const lines = linesOf(join(state, "work", project, `${name}.jsonl`)) as unknown as OldWork[];
      records.set(name, (records.get(name) ?? new Map()).set(project, lines));
    }
  }
  const untold = new Set(
    listFolder(join(state, "unfinished")).map(({ name }) => name.split(".")[1]),
  );
  const worked: Worked[] = [];
  for (const name of new Set([...journalsIn(join(state, "sessions")), ...records.keys()])) {
    const file = join(state, "sessions", `${name}.jsonl`);
    const old: OldSession = Object.assign({}, ...linesOf(file));
    migrateSession(state, name, old, records.get(name) ?? new Map(), untold.has(name));
    if (old.worked) worked.push(old.worked);
    // A journal's time says how recent its session is.
    const time = new Date(modifiedAt(file) || Date.now());
    attempt(() => Deno.utimeSync(new Journal(state, name).file!, time, time));
  }
  if (worked.length && !readWorked(state).length) {
    replacePrivate(
      workedFile(state),
      JSON.stringify({ entries: worked.sort((a, b) => b.at - a.at) }),
    );
  }
  renewCorrections(state);
  for (const name of OLD_NAMES) {
    attempt(() => Deno.removeSync(join(state, name), { recursive: true }));
  }
  return true;
}

/** An earlier release split and stemmed words in another way, and its corrections must still match. */
function renewCorrections(state: string): void {
  attempt(() => {
    const stored = readCorrections(state);
    const current = stored.map(renewed);
    if (JSON.stringify(current) === JSON.stringify(stored)) return;
    writeRecords(learnedFile(state, "corrections.jsonl"), current);
  });
}

/** The correction with its key and stems made again from its prompt, and its weights kept. */
function renewed(correction: Correction): Correction {
  const words = splitWords(correction.prompt);
  const stored = Object.entries(correction.terms);
  const terms = Object.entries(subjectTerms(words, () => false)).map(([term, weight]) => {
    const earlier = stored.find(([old]) =>
      old.startsWith(term.slice(0, Math.max(3, term.length - 1)))
    );
    return [term, correction.terms[term] ?? earlier?.[1] ?? weight];
  });
  return {
    ...correction,
    key: promptKey(words),
    terms: stored.length ? Object.fromEntries(terms) : {},
  };
}
