import { isAbsolute, join } from "@std/path";
import type { Project } from "../config/fields.ts";
import { mayBePrivate } from "../notes/private_mark.ts";
import { withoutComments } from "../notes/text.ts";
import type { Problem } from "../platform/failure.ts";
import { realPath } from "../platform/files.ts";
import { isInside, withSlashes } from "../platform/paths.ts";
import { type Catalog, projectsWithIds } from "../projects/catalog.ts";
import { printable } from "../text/format.ts";
import { redact, secretLines } from "../text/secrets.ts";
import { contains, type Extent, handoffBehind, Marks } from "./marks.ts";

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
  vault: string | undefined;
  /** The session was launched neither in the vault nor in a repository that contains it. */
  outside: boolean;
  /** Set in a chat that others may read: the ids of the only projects that it may see. */
  shared?: string[];
  /** The ids of the session's active projects, now. */
  active(): string[];
  /** The ids of those of them that the user loaded with `ctx`. */
  chosen(): string[];
}

/** Answers "may this session see this?" for every output. Paths are from the vault. */
export class Policy {
  private marks: Marks;
  private chosenNow: string[] = [];

  constructor(
    private audience: Audience,
    private catalog: Catalog,
    private report: (problem: Problem) => void,
  ) {
    this.marks = new Marks(audience.vault, () => catalog.scopes());
  }

  /** Others may read the answer, so it may hold no path, problem or other session's work. */
  get isShared(): boolean {
    return this.audience.shared !== undefined;
  }

  /** The session may get what belongs to no active project unasked: todos, memories, the list. */
  get seesVault(): boolean {
    return !this.audience.outside && !this.isShared;
  }

  /** Records that the user asked for these projects with `ctx`, which opens private ones. */
  choose(ids: string[]): void {
    this.chosenNow = ids;
  }

  /** Anyone in a shared chat can type `/ctx`, so nothing counts as chosen there. */
  isChosen(id: string): boolean {
    return !this.isShared &&
      (this.chosenNow.includes(id) ||
        this.audience.chosen().includes(id));
  }

  mayLoad(project: Project, reason: LoadReason): boolean {
    const { shared } = this.audience;
    if (shared) return shared.includes(project.id) && !this.marks.isPrivate(project);
    return reason === "chosen" ||
      project.auto && (reason !== "guessed" || this.seesVault) && !this.marks.isPrivate(project);
  }

  /** Whether the agent may be told unasked that the project exists, as in an offer. */
  mayOffer(project: Project): boolean {
    return this.mayLoad(project, "guessed");
  }

  /** Whether the project may stay active, and a command such as `status` may show its contents. */
  mayShowProject(project: Project): boolean {
    const { id, auto } = project;
    if (this.isShared) return this.mayLoad(project, "linked");
    return this.isChosen(id) ||
      (auto || this.audience.active().includes(id)) && !this.marks.isPrivate(project);
  }

  /** Whether a session's requests and replies may be shown, given its projects and its edits. */
  mayShowWork(ids: string[], edited: string[] = []): boolean {
    const known = projectsWithIds(this.catalog, ids);
    // A project that the vault no longer has may have been private.
    return !this.isShared && known.length === ids.length &&
      known.every((project) => this.isChosen(project.id) || !this.marks.isPrivate(project)) &&
      edited.every((file) => this.mayNameFile(file));
  }

  /** Whether a changed file, given by its full path, may be named. A name can say enough. */
  mayNameFile(file: string): boolean {
    const path = this.fromVault(file);
    return path === undefined || !this.isHidden(path, this.isMarked(path), false);
  }

  /** Whether a prompt about these projects may be logged or learned from. All sessions use that. */
  mayLearn(ids: string[] = []): boolean {
    return !this.isShared && projectsWithIds(this.catalog, [...ids, ...this.audience.active()])
      .every((project) => !this.marks.isPrivate(project));
  }

  /**
   * Narrows a long list cheaply, by what the catalog knows. It reads no file, so ask `mayShowNote`
   * or `mayShowFile` about each path that is then shown.
   */
  mayShowPath(path: string): boolean {
    const scopes = this.marks.scopesOver(path);
    if (this.isShared) {
      // A project that is nested in the chat's own is another project.
      return this.currentProjects().some((own) =>
        contains(own, path) && own.path === scopes[0]?.path
      );
    }
    return scopes.every((scope) =>
      !scope.manual || !scope.path ||
      this.currentProjects().some((own) => own.path !== null && contains(scope, own.path))
    );
  }

  /** Like `mayShowPath`, for a search that nobody asked for. */
  maySuggestPath(path: string): boolean {
    return this.mayShowPath(path) &&
      (this.seesVault || this.currentProjects().some((own) => contains(own, path)));
  }

  /**
   * Whether a note that was just read may be shown. `mapped` says that a mapping names it. A file
   * outside the vault is given by its full path.
   */
  mayShowNote(path: string, text: string, mapped = false): boolean {
    if (isAbsolute(path)) return !this.isShared && !mayBePrivate(text);
    return this.mayShow(path, mayBePrivate(text), mapped);
  }

  /** Like `mayShowNote`, for what is shown from a cache. It reads the note's mark itself. */
  mayShowFile(path: string, mapped = false): boolean {
    return this.mayShow(path, this.isMarked(path), mapped);
  }

  /** Whether what a project's handoff holds may be quoted. Saving to it is always allowed. */
  mayShowHandoff(project: Project, path: string, text: string): boolean {
    return this.mayShowProject(project) &&
      this.mayShowNote(path, text, project.context.includes(path));
  }

  /** A note's text as an agent may get it. The user is told where a secret was masked. */
  clean(text: string, path: string): string {
    const visible = printable(withoutComments(text));
    const masked = redact(visible);
    if (masked !== visible) {
      // The text may be only a part of the note.
      const whole = this.marks.textOf(path) || (text.includes("\n") ? text : "");
      const lines = secretLines(printable(whole));
      const where = lines.length ? `, line ${lines.slice(0, 5).join(", ")}` : "";
      this.report({
        code: "secret-masked",
        message: `Masked what looks like a secret in ${path}${where}.`,
        fix: "Keep it in a password manager instead.",
      });
    }
    return masked;
  }

  private isMarked(path: string): boolean {
    return /\.(?:md|txt)$/i.test(path) && this.marks.isMarked(path);
  }

  private mayShow(path: string, marked: boolean, mapped: boolean): boolean {
    // A link must not lead into a project that is closed.
    const real = this.audience.vault && this.fromVault(join(this.audience.vault, path));
    return [...new Set([path, real || path])]
      .every((each) => (mapped || this.mayShowPath(each)) && !this.isHidden(each, marked, mapped));
  }

  /** Whether a private mark, on the note or on a project around it, keeps it from this session. */
  private isHidden(path: string, marked: boolean, mapped: boolean): boolean {
    const chosen = this.currentProjects().filter(({ id }) => this.isChosen(id));
    const opens = (extent: Extent) => (own: Project): boolean =>
      own.path !== null && contains(extent, own.path) &&
      (contains(own, path) || own.context.includes(path));
    const around = this.marks.privateOver(path);
    if (around.some((extent) => !chosen.some(opens(extent)))) return true;
    if (mapped || around.some(({ note }) => note === path)) return false;
    const handoff = handoffBehind(path);
    if (chosen.some((own) => own.handoff === handoff || own.note === path)) return false;
    return marked || handoff !== path && this.marks.isMarked(handoff);
  }

  /** The projects that the session is on. */
  private currentProjects(): Project[] {
    const ids = this.audience.shared ?? [...this.audience.active(), ...this.chosenNow];
    return projectsWithIds(this.catalog, ids);
  }

  private fromVault(file: string): string | undefined {
    const [{ vault }, real] = [this.audience, realPath(file) ?? file];
    return vault && isInside(vault, real) ? withSlashes(real.slice(vault.length + 1)) : undefined;
  }
}
