import { basename, dirname, join, relative } from "@std/path";
import { loadSessionContext } from "../config/read_config.ts";
import { activeProjects, readPin } from "../journal/active.ts";
import type { Context } from "../journal/context.ts";
import { locateNote, readNote, refusePath, whyMissing } from "../notes/file.ts";
import { HANDOFF_NOTE } from "../notes/names.ts";
import { Failure } from "../platform/failure.ts";
import { attempt, realPath } from "../platform/files.ts";
import { isInside, lastPart, withSlashes } from "../platform/paths.ts";
import { projectsNamed } from "../projects/find.ts";
import { isWorkFolderId, type Project, workFolderProject } from "../projects/project.ts";
import { namedProjects } from "../reader/names.ts";

/** Where a handoff goes. */
export interface HandoffTarget {
  /** From the vault or the work folder, with forward slashes. */
  path: string;
  /** The real path. The file need not exist. */
  file: string;
  project: Project;
}

const HANDOFF_WORDS = /hand[ _-]?(?:off|over)|session/i;

function refusal(code: string, message: string, fix: string): Failure {
  return new Failure({ code, message, fix });
}

/** No link may lead a handoff out of `root`, and nothing is written where one cannot be read. */
function locate(root: string, path: string, project: Project): HandoffTarget {
  const inVault = !isWorkFolderId(project.id);
  const given = join(root, path);
  const found = locateNote(root, path);
  if (typeof found !== "string" && /\.md$/i.test(found.real)) {
    return { path, file: found.real, project };
  }
  const refuse = (why: string, fix: string) =>
    refusal("handoff-path", `Cannot use ${given}: ${why}.`, fix);
  const problem = whyMissing(root, path);
  if (problem && (inVault || problem.code === "evicted")) throw new Failure(problem);
  if (inVault && found === "missing" && lastPart(path) !== HANDOFF_NOTE) {
    throw refuse("it is missing", 'Put it back, or correct "handoff" in the mapping.');
  }
  // A plain file that is there by now is another writer's, and fine.
  if (found !== "missing" || attempt(() => Deno.lstatSync(given))?.isSymlink) {
    const what = typeof found === "string" && found !== "missing" ? found : "a link to no note";
    throw refuse(`it is ${what}`, "Put a plain note there.");
  }
  // The folder of a single note's handoff is ctxhook's own, and the first save makes it.
  const own = inVault && /(?<=^|\/)_sessions\/[^/]+\/[^/]+$/.exec(path)?.[0] || basename(path);
  const folder = realPath(join(root, path.slice(0, -own.length)));
  if (!folder) {
    throw refuse(
      "its folder is gone",
      `Restore it, or correct ${inVault ? "the mapping" : "handoffFile"}.`,
    );
  }
  const file = join(realPath(dirname(given)) ?? join(folder, dirname(own)), basename(path));
  if (!isInside(root, file) || refusePath(withSlashes(file.slice(root.length + 1)))) {
    throw refuse("a link leads its folder elsewhere", "Use a plain folder.");
  }
  return { path, file, project };
}

async function repositoryTarget(
  { config, places }: Context,
): Promise<HandoffTarget> {
  const { sessionContext: { handoffFile }, problems } = await loadSessionContext(
    config.settings,
    places.work,
  );
  // Falling back on the default name would be a guess.
  const refused = [...problems, ...config.problems].find(({ key }) => key === "handoffFile");
  if (refused) throw new Failure(refused);
  const refuse = (why: string, fix: string) =>
    refusal("handoff-file", `Cannot write ${join(places.work, handoffFile)}: ${why}.`, fix);
  if (!/\.md$/i.test(handoffFile)) {
    throw refuse("only .md files are written", "Change handoffFile.");
  }
  const project = workFolderProject(places, handoffFile);
  const root = isInside(places.work, project.handoff!) ? places.work : places.checkout;
  const target = locate(root, withSlashes(relative(root, project.handoff!)), project);
  // A cloned repository may choose this file, by its settings or by a link, but only the user may
  // choose one that is no handoff by its name or its title.
  const isUsers = basename(target.file).toLowerCase() ===
    basename(config.settings.sessionContext.handoffFile).toLowerCase();
  const start = readNote({ real: target.file, size: Infinity }, 4096) ?? "";
  if (isUsers || HANDOFF_WORDS.test(`${basename(target.file)} ${/^# .*/m.exec(start) ?? ""}`)) {
    return target;
  }
  throw refuse(
    `this repository points to ${basename(target.file)}, which is not a handoff`,
    'Use a file with "handoff" in its name or title, or set handoffFile in your own config.',
  );
}

function sharedProject(
  { reader, catalog }: Context,
  name: string,
): Project {
  const allowed = catalog.projects().filter((project) => reader.mayShow(project));
  const found = name ? projectsNamed(allowed, name) : allowed;
  if (found.length === 1) return found[0]!;
  const ids = allowed.map(({ id }) => id).join(", ");
  const why = ids ? `it may only use ${ids}` : "it is mapped to no project";
  const fix = ids ? "Name one." : 'Its owner can list it in a project\'s "channels".';
  throw refusal("shared-chat", `Cannot choose a project: this chat is shared, and ${why}.`, fix);
}

/** Saving to a private project is always allowed, but only its whole name finds it. */
function namedProject(ctx: Context, name: string): Project {
  const byId = ctx.catalog.project(name);
  const [exact, second] = byId ? [byId] : projectsNamed(ctx.catalog.all(), name, false);
  return exact && !second && !ctx.reader.knows(exact) ? exact : namedProjects(ctx, [name])[0]!;
}

function sessionProject(ctx: Context): Project {
  const { journal, config, catalog, places, now } = ctx;
  const ids = new Set([...journal.get("loaded"), ...activeProjects(ctx).map(({ id }) => id)]);
  const pinned = ids.size || journal.name ? [] : readPin(places, now)?.projects ?? [];
  const projects = catalog.withIds([...ids, ...pinned.map(({ id }) => id)]);
  const known = projects.filter((project) => ctx.reader.knows(project));
  if (projects.length === 1) return projects[0]!;
  if (!catalog.size) throw new Failure(config.problems[0]!);
  throw projects.length
    ? refusal(
      "project-ambiguous",
      `Cannot choose a project: several were loaded (${known.map(({ id }) => id).join(", ")}).`,
      "Run `ctxhook handoff PROJECT` for each one that was worked on.",
    )
    : refusal(
      "no-project",
      "Cannot choose a project: no project is active.",
      "Name one, as in `ctxhook handoff PROJECT` (`ctxhook ctx` lists them), or pass --repo for the work folder's own handoff.",
    );
}

/** The named project's handoff, else that of the session's one project. It never guesses. */
export async function chooseTarget(
  ctx: Context,
  name: string,
  repo: boolean,
): Promise<HandoffTarget> {
  const { config, catalog, places, reader } = ctx;
  if (repo && name) {
    throw refusal("usage", `Cannot use both "${name}" and --repo.`, "Leave one out.");
  }
  if (repo && reader.isShared) {
    throw refusal("shared-chat", "Cannot use --repo: this chat is shared.", "Name its project.");
  }
  if (places.vaultProblem && !repo) throw new Failure(places.vaultProblem);
  const hasNoProjects = !name && !reader.isShared && !catalog.size && !config.problems.length;
  if (repo || hasNoProjects) return await repositoryTarget(ctx);
  const project = reader.isShared
    ? sharedProject(ctx, name)
    : name
    ? namedProject(ctx, name)
    : sessionProject(ctx);
  const path = project.handoff;
  if (path) return locate(places.vault!, path, project);
  const message = `Cannot find the handoff of "${project.id}": it has no folder.`;
  throw refusal("no-folder", message, 'Set "folder" in its mapping.');
}
