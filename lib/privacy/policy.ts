import type { Project } from "../config/types.ts";
import type { Problem } from "../platform/failure.ts";
import type { Catalog } from "../projects/catalog.ts";
import { redact } from "../text/redact.ts";
import { isPrivate, splitFrontmatter } from "../vault/frontmatter.ts";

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
  /** The session was launched neither in the vault nor in a repository that contains it. */
  outside: boolean;
  /** Set in a chat that others may read: the ids of the only projects that it may see. */
  shared?: string[];
  /** The ids of the session's active projects, now. */
  active(): string[];
}

/** Answers "may this session see this?" for every output. */
export class Policy {
  constructor(
    private audience: Audience,
    private catalog: Catalog,
    private report: (problem: Problem) => void,
  ) {}

  /** Others may read the answer, so it may hold no path, problem or other session's work. */
  get isShared(): boolean {
    return this.audience.shared !== undefined;
  }

  /** The session may get what belongs to no active project unasked: todos, memories, the list. */
  get seesVault(): boolean {
    return !this.audience.outside && !this.isShared;
  }

  mayLoad({ id, auto }: Project, reason: LoadReason): boolean {
    if (this.audience.shared) return this.audience.shared.includes(id);
    return reason === "chosen" || auto && (reason !== "guessed" || this.seesVault);
  }

  /** Whether the agent may be told unasked that the project exists, as in an offer. */
  mayOffer(project: Project): boolean {
    return this.mayLoad(project, "guessed");
  }

  /** Whether a command that was asked for, such as `status`, may show the project's contents. */
  mayShowProject({ id, auto }: Project): boolean {
    return this.audience.shared?.includes(id) ?? (auto || this.audience.active().includes(id));
  }

  /** Whether a note may be shown as far as its vault path tells. It reads no file. */
  mayShowPath(path: string): boolean {
    const active = this.audience.active().map((id) => `${this.catalog.project(id)?.folder}/`);
    return !this.catalog.manualFolders.some((folder) =>
      path.startsWith(folder) && !active.some((own) => own.startsWith(folder))
    );
  }

  /** Whether a note that was just read may be shown. `mapped` says that a mapping names it. */
  mayShowNote(path: string, text: string, mapped = false): boolean {
    return mapped || this.mayShowPath(path) && !isPrivate(splitFrontmatter(text).fields);
  }

  /** A note's text as an agent may get it. The user is told where a secret was masked. */
  clean(text: string, path: string): string {
    const masked = redact(text);
    if (masked !== text) {
      this.report({
        code: "secret-masked",
        message: `Masked what looks like a secret in ${path}.`,
        fix: "Keep it in a password manager instead.",
      });
    }
    return masked;
  }
}
