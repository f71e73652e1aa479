import { dirname, isAbsolute, join, relative } from "@std/path";
import { explainMarkers, namesConflict } from "../notes/conflicts.ts";
import {
  isQuotable,
  locateNote,
  type NoteFile,
  readNote,
  type Refusal,
  whyMissing,
} from "../notes/file.ts";
import { withoutComments } from "../notes/literals.ts";
import { isPrivate } from "../notes/private_mark.ts";
import type { Problem } from "../platform/failure.ts";
import { stat } from "../platform/files.ts";
import { isInside, lastPart, parentPath, withSlashes } from "../platform/paths.ts";
import type { Places } from "../platform/places.ts";
import type { Catalog } from "../projects/catalog.ts";
import { contains, historyFolder, isWorkFolderId, type Project } from "../projects/project.ts";
import { oneLine, printable } from "../text/format.ts";
import { redact, secretLines } from "../text/secrets.ts";
import { type Closed, handoffBehind, Marks } from "./marks.ts";

/** Why a project is about to load. */
export type LoadReason =
  /** The user asked for it with `ctx`. */
  | "chosen"
  /** The folder, the branch or the chat is linked to it. */
  | "linked"
  /** The prompt has a name or keyword of its own that is no everyday or programming word. */
  | "named"
  /** Any other evidence, what was learned included. */
  | "guessed";

/** Who is asking. */
export interface Audience {
  places: Places;
  /** The agent's current folder, from which listed paths must work. */
  cwd: string;
  /** Set in a chat that others may read: the ids of the only projects that it may see. */
  shared?: string[];
  /** The user asks, in their own terminal or by typing `/ctx`, and not an agent. */
  isUser?: boolean;
  /** The ids of the session's active projects, now. */
  active(): string[];
  /** The ids of those of them that the user loaded with `ctx`. */
  chosen(): string[];
  /** Tells the user of a masked secret, or of a note that cannot be read. */
  report(problem: Problem): void;
}

/** A file that the session may know of. */
export interface Named extends NoteFile {
  /** Its path as the agent must give it to its tools. */
  label: string;
}

/** A note that the session may read. */
export interface Shown extends Named {
  /** Without comments, secrets or terminal escapes. Undefined for a file that is only named. */
  text?: string;
  /** Something was left out of `text`. */
  changed: boolean;
  /** Gives the number, in the file, of the next line that reads so. */
  lineFinder(): (line: string) => number | undefined;
}

/**
 * The only way from a note to an output. It is made once a call, and returns what this session may
 * see, cleaned, or else nothing. Paths are from the vault, or full ones for the work folder's files.
 */
export class Reader {
  #marks: Marks;
  #chosenNow: string[] = [];

  constructor(private audience: Audience, private catalog: Catalog) {
    this.#marks = new Marks(audience.places.vault, catalog);
  }

  /** Others may read the answer, so it may hold no path, problem or other session's work. */
  get isShared(): boolean {
    return this.audience.shared !== undefined;
  }

  /** Anyone in a shared chat can type, so nobody there counts as the user. */
  get isUser(): boolean {
    return !!this.audience.isUser && !this.isShared;
  }

  /** The session may get what belongs to no active project unasked: todos, memories, the list. */
  get seesVault(): boolean {
    return !this.audience.places.outside && !this.isShared;
  }

  /** Opens these projects, private or not. Only the user's own choice may lead here. */
  choose(ids: string[]): void {
    if (!this.isShared) this.#chosenNow = ids;
  }

  isChosen(id: string): boolean {
    return !this.isShared && (this.#chosenNow.includes(id) || this.audience.chosen().includes(id));
  }

  /** Whether the project is private, even if this session has opened it. */
  isPrivate(project: Project): boolean {
    return this.#marks.isPrivate(project);
  }

  /** Whether the session may know that the project exists. */
  knows(project: Project): boolean {
    const { shared } = this.audience;
    if (shared) return shared.includes(project.id) && !this.isPrivate(project);
    return this.isUser || this.isChosen(project.id) || !this.isPrivate(project);
  }

  mayLoad(project: Project, reason: LoadReason): boolean {
    if (reason === "chosen" || this.isShared) return this.knows(project);
    return project.auto && !project.finished && (reason !== "guessed" || this.seesVault) &&
      !this.isPrivate(project);
  }

  /** Whether the project may stay active, and a command such as `status` may show its contents. */
  mayShow(project: Project): boolean {
    const { id, auto } = project;
    if (this.isShared) return this.knows(project);
    return this.isChosen(id) ||
      (auto || this.audience.active().includes(id)) && !this.isPrivate(project);
  }

  /** The projects that go on and may load for this reason. */
  projects(reason: LoadReason): Project[] {
    return this.catalog.projects().filter((project) => this.mayLoad(project, reason));
  }

  /** Those of the projects with these ids that may be shown. */
  shownProjects(ids: string[]): Project[] {
    return this.catalog.withIds(ids).filter((project) => this.mayShow(project));
  }

  /** How many private projects there are that the session may not know by name. */
  get withheld(): number {
    return this.isShared ? 0 : this.catalog.projects().filter((each) => !this.knows(each)).length;
  }

  /** Whether a prompt about these projects may be logged or learned from. All sessions use that. */
  mayLearn(ids: string[] = []): boolean {
    return !this.isShared &&
      !this.catalog.withIds([...ids, ...this.audience.active()]).some((each) =>
        this.isPrivate(each)
      );
  }

  /** Whether what was said in a session on these projects may be shown. */
  mayQuote(ids: string[]): boolean {
    // A project that the vault no longer has may have been private.
    return !this.isShared && ids.every((id) => {
      const project = this.catalog.project(id);
      return project && (this.isChosen(id) || !this.isPrivate(project));
    });
  }

  /** Narrows a long list cheaply, by what the catalog knows. It reads no file, and shows none. */
  isInReach(path: string): boolean {
    const scopes = this.#marks.scopesOver(path);
    // A project that is nested in the chat's own is another project.
    if (this.isShared) {
      return this.#current().some((own) => contains(own, path) && own.path === scopes[0]?.path);
    }
    return scopes.every((scope) =>
      scope.auto || !scope.path ||
      this.#current().some((own) => own.path !== null && contains(scope, own.path))
    );
  }

  /** Like `isInReach`, for a search that nobody asked for. */
  maySuggest(path: string): boolean {
    return this.isInReach(path) &&
      (this.seesVault || this.#current().some((own) => contains(own, path)));
  }

  /** A folder's or a file's path for the agent, unless a private mark covers it or may have. */
  label(given: string): string | undefined {
    const path = this.#fromVault(given);
    if (isAbsolute(path)) return this.isShared ? undefined : this.#labelOf(path);
    const full = this.#fullPath(path);
    // What was deleted or moved has taken its mark with it.
    const isGone = !stat(isQuotable(path) ? full : dirname(full));
    return isGone || this.#isHidden(path, this.#marks.isMarked(path), false)
      ? undefined
      : this.#labelOf(path);
  }

  /** Whether a file that is there has the mark, or lies in what has it, opened or not. */
  isPrivateFile(given: string): boolean {
    const path = this.#fromVault(given);
    return !isAbsolute(path) &&
      (this.#marks.isMarked(path) || this.#marks.closedOver(path).length > 0);
  }

  /** Whether the note's mark closes the whole folder that it lies in. */
  closesFolder(path: string): boolean {
    return this.#marks.closedOver(parentPath(path)).some(({ note }) => note === path);
  }

  /** Whether a private mark keeps a file of the vault from this session. */
  isClosed(given: string): boolean {
    const path = this.#fromVault(given);
    const mapped = this.#current().some(({ id, context }) =>
      this.isChosen(id) && context.includes(path)
    );
    return !isAbsolute(path) && this.#isHidden(path, this.#marks.isMarked(path), mapped);
  }

  /** The file, if the session may read it. `mapped` says that a mapping names it. */
  name(given: string, mapped = false): Named | undefined {
    const file = this.#locate(given);
    if (typeof file === "string") return undefined;
    const { path, real } = file;
    const marked = isAbsolute(path) ? isPrivate(readNote(file) ?? "") : this.#marks.isMarked(path);
    return this.#allows(path, real, marked, mapped)
      ? { ...file, label: this.#labelOf(path) }
      : undefined;
  }

  /** Likewise with its text. The user is told if it cannot be read, or holds a secret. */
  read(given: string, mapped = false, maxBytes?: number): Shown | undefined {
    const file = this.#locate(given);
    if (typeof file === "string") return undefined;
    const { path, real } = file;
    // By the real name, since a link called a.md could lead to a key.
    const original = isQuotable(real) ? readNote(file, maxBytes) : "";
    const marked = isPrivate(original ?? "") ||
      !isAbsolute(path) && namesConflict(lastPart(path)) && this.#marks.isMarked(path);
    if (!this.#allows(path, real, marked, mapped)) return undefined;
    if (original === undefined) {
      const message = `Cannot read ${real}.`;
      return void this.audience.report({
        code: "note-unreadable",
        message,
        fix: "Check its permissions.",
      });
    }
    // UTF-16 and binary files are full of NULs, where a damaged note has one or two.
    const isText = isQuotable(real) && original.split("\0", 4).length < 4;
    const text = isText ? this.#clean(original, path, original) : undefined;
    const lineFinder = () => {
      const numbered = original.split("\n").map((line, at) => ({ line, number: at + 1 }));
      const byText = Map.groupBy(numbered, ({ line }) => line);
      return (line: string) => byText.get(line)?.shift()?.number;
    };
    return { ...file, label: this.#labelOf(path), text, changed: text !== original, lineFinder };
  }

  /** Why a file is not there to be read, unless it is simply missing or is none of the session's. */
  whyUnreadable(given: string): Refusal | Problem | undefined {
    const file = this.#locate(given);
    const path = this.#fromVault(given);
    if (typeof file !== "string" || this.isShared) return undefined;
    const { vault } = this.audience.places;
    if (isAbsolute(path)) return file;
    return this.#isHidden(path, false, true) ? undefined : whyMissing(vault!, path) ?? file;
  }

  /**
   * For a handoff that is being edited, what cleans a piece of it; undefined if none of it may be
   * quoted. Saving to it is always allowed.
   */
  quoter(project: Project, text: string): ((piece: string) => string) | undefined {
    const path = this.#fromVault(project.handoff!);
    const allowed = isWorkFolderId(project.id) && this.isUser || this.mayShow(project) &&
        this.#allows(path, this.#fullPath(path), isPrivate(text), project.context.includes(path));
    return allowed ? (piece) => this.#clean(piece, path, text) : undefined;
  }

  #clean(text: string, path: string, whole: string): string {
    const visible = printable(withoutComments(explainMarkers(text)));
    const masked = redact(visible);
    if (masked !== visible) {
      const lines = secretLines(printable(whole)).slice(0, 5).join(", ");
      this.audience.report({
        code: "secret-masked",
        message: `Masked what looks like a secret in ${path}${lines && `, line ${lines}`}.`,
        fix: "Keep it in a password manager instead.",
      });
    }
    return masked;
  }

  #locate(given: string): NoteFile | Refusal {
    const { vault, work, checkout } = this.audience.places;
    if (!isAbsolute(given)) return vault ? locateNote(vault, given) : "missing";
    const root = [vault, work, checkout].find((each) => each && isInside(each, given));
    const file = root ? locateNote(root, withSlashes(relative(root, given))) : "outside its folder";
    return typeof file === "string" || root === vault ? file : { ...file, path: given };
  }

  #allows(path: string, real: string, marked: boolean, mapped: boolean): boolean {
    // A link must not lead into a project that is closed.
    return [...new Set([path, this.#fromVault(real)])].every((each) =>
      isAbsolute(each)
        ? !this.isShared && !marked
        : (mapped || this.isInReach(each)) && !this.#isHidden(each, marked, mapped)
    );
  }

  /** Whether a private mark, on the note or on what is around it, keeps it from this session. */
  #isHidden(path: string, marked: boolean, mapped: boolean): boolean {
    const chosen = this.#current().filter(({ id }) => this.isChosen(id));
    const isOpened = ({ extent }: Closed): boolean =>
      chosen.some((own) =>
        own.path !== null && (extent.path === "" || contains(extent, own.path)) &&
        (own.path === "" || contains(own, path) || own.context.includes(path))
      );
    const around = this.#marks.closedOver(path);
    if (!around.every(isOpened)) return true;
    if (mapped || around.some(({ note }) => note === path)) return false;
    const handoff = handoffBehind(path);
    const isOwn = (own: Project): boolean =>
      own.note === path ||
      !!own.handoff && [own.handoff, historyFolder(own.handoff)].some((root) =>
          root === path || root === parentPath(path)
        );
    return !chosen.some(isOwn) && (marked || handoff !== path && this.#marks.isMarked(handoff));
  }

  /** The projects that the session is on. */
  #current(): Project[] {
    return this.catalog.withIds(
      this.audience.shared ?? [...this.audience.active(), ...this.#chosenNow],
    );
  }

  /** A path from the vault, or the full one of a file that lies elsewhere. */
  #fromVault(path: string): string {
    const { vault } = this.audience.places;
    return vault && isAbsolute(path) && isInside(vault, path)
      ? withSlashes(path.slice(vault.length + 1))
      : path;
  }

  #fullPath(path: string): string {
    return isAbsolute(path) ? path : join(this.audience.places.vault!, path);
  }

  #labelOf(path: string): string {
    const [{ cwd }, full] = [this.audience, this.#fullPath(path)];
    if (this.isShared) return oneLine(path);
    const isBelow = isInside(cwd, full) && cwd.length > 3;
    return oneLine(withSlashes(isBelow ? full.slice(cwd.length + 1) || "." : full));
  }
}

/** A Reader for what every session shares, such as the routing table: it has opened nothing. */
export function commonReader(places: Places, catalog: Catalog): Reader {
  const audience = { cwd: places.vault ?? "", active: () => [], chosen: () => [], report() {} };
  return new Reader({ ...audience, places: { ...places, outside: false } }, catalog);
}
