// `ctx --add`, `--ignore` and `--link`, which correct discovery by editing the config.

import { join, relative, resolve } from "@std/path";
import { needOwner } from "../call/open.ts";
import type { CtxRequest } from "../call/typed_skill.ts";
import {
  addMapping,
  addToMapping,
  addToSetting,
  editConfigFile,
  removeFromSetting,
  setInMapping,
} from "../config/edit_config.ts";
import { readConfigText } from "../config/read_config.ts";
import { activate, activeIds, activeProjects } from "../journal/active.ts";
import type { Context } from "../journal/context.ts";
import { forgetDelivered } from "../journal/delivered.ts";
import { refusePath, respeller } from "../notes/file.ts";
import { NO_DEADLINE } from "../platform/deadline.ts";
import { Failure } from "../platform/failure.ts";
import { attempt, realPath, stat } from "../platform/files.ts";
import { expandHome, isInside, parentPath, withSlashes } from "../platform/paths.ts";
import { type Catalog, ignoredAs, loadCatalog } from "../projects/catalog.ts";
import { projectNames } from "../projects/discovery/describe.ts";
import { newIds, readIdentities } from "../projects/identity.ts";
import { linkedProjects, remotesOf } from "../projects/links.ts";
import type { Project } from "../projects/project.ts";
import { projectPath, vaultPaths } from "../projects/project_path.ts";
import { findProject } from "../reader/names.ts";
import { loadOnDemand } from "../routing/route.ts";
import { count } from "../text/format.ts";

export interface Edited {
  projects: Project[];
  /** What happened, for the user. */
  message: string;
}

/** Edits the config, and returns the projects as they are afterwards. */
async function change(
  { config, places }: Context,
  edit: (text: string) => string,
): Promise<Catalog> {
  await editConfigFile(config.file!, places.stateRoot, edit);
  return (await loadCatalog(places, () => ({ deadline: NO_DEADLINE }))).catalog;
}

function pathToAdd(ctx: Context, given: string): string {
  const { vault, home } = ctx.places;
  const path = projectPath(vault!, ctx.cwd, expandHome(given, home));
  if (!ctx.reader.isUser && ctx.reader.isClosed(path)) {
    throw new Failure({
      code: "private",
      message: "Cannot add that: it is private.",
      fix: "The user can do it in a terminal.",
    });
  }
  return path;
}

async function add(ctx: Context, path: string): Promise<Edited> {
  const { vault } = ctx.places;
  const projectIn = (catalog: Catalog): Project | undefined =>
    catalog.all().find((each) => each.path === path || each.note === path);
  const existing = projectIn(ctx.catalog);
  if (existing) {
    return { projects: [existing], message: `${path} is already the project ${existing.id}.` };
  }

  const ignored = ctx.config.settings.ignore.find((each) => respeller(vault!)(each) === path);
  let catalog = ignored
    ? await change(ctx, (text) => removeFromSetting(text, "ignore", ignored))
    : ctx.catalog;
  if (!projectIn(catalog)) {
    const known = [
      ...catalog.all(),
      ...readIdentities(ctx.places.state).filter((each) => each.path !== path || each.gone),
    ];
    catalog = await change(ctx, (text) => {
      // Another call may have added a mapping since the catalog was read.
      const { mappings } = readConfigText(text, ctx.config.file!);
      const id = newIds(
        [{ path, ...projectNames(path) }],
        [...known, ...mappings].map(({ id }) => id),
      ).get(path);
      return mappings.some((each) => each.path === path) ? text : addMapping(text, { id, path });
    });
  }
  const project = projectIn(catalog)!;
  const warning = (await loadOnDemand()).everydayWarning(project) ?? "";
  const added = `Added ${project.name} (${path}) as the project ${project.id}.`;
  return { projects: [project], message: `${added} ${warning}` };
}

/** The project that a name means, or else the folder, with what "ignore" must list for it. */
function toIgnore(ctx: Context, name: string): { entry: string; project?: Project } {
  const { places: { vault, home }, catalog, reader } = ctx;
  const folder = vaultPaths(vault!, ctx.cwd, expandHome(name, home)).find((path) =>
    !refusePath(path) && stat(join(vault!, path))?.isDirectory &&
    (reader.isUser || !reader.isClosed(path))
  );
  const isId = catalog.project(name) && reader.knows(catalog.project(name)!);
  const project = folder && !isId
    ? catalog.all().find(({ path }) => path === folder)
    : findProject(ctx, name);
  return { project, entry: project ? ignoredAs(catalog, project) : folder! };
}

async function ignore(ctx: Context, names: string[]): Promise<Edited[]> {
  const chosen = names.map((name) => toIgnore(ctx, name));
  // A mapping stays as it is, so that nothing the user wrote is lost.
  const after = await change(
    ctx,
    (given) => chosen.reduce((text, { entry }) => addToSetting(text, "ignore", entry), given),
  );
  const undo = `Its notes are untouched. To undo this, take it off "ignore" in ${ctx.config.file}.`;
  return chosen.map(({ entry, project }) => {
    if (project) {
      return { projects: [project], message: `${project.name} is no longer a project. ${undo}` };
    }
    const inside = ctx.reader.projects("chosen").filter(({ path }) =>
      path && isInside(entry, path, "/")
    );
    const projects = inside.filter(({ id }) => !after.project(id));
    const kept = inside.filter(({ id }) => after.project(id)).map(({ id }) => id).join(", ");
    const dropped = `Ignored ${entry}, which drops ${count(projects.length, "project")}.`;
    return { projects, message: `${dropped} ${kept && `Mappings keep ${kept}.`} ${undo}` };
  });
}

async function link(ctx: Context, name: string): Promise<Edited> {
  const { places, config, reader } = ctx;
  const { checkout, vault, home } = places;
  const projects = name ? [findProject(ctx, name)] : activeProjects(ctx);
  const [project] = projects;
  if (!project || projects.length > 1) {
    const message = "Cannot tell which project to link.";
    throw new Failure({
      code: "project-unnamed",
      message,
      fix: "Run `ctxhook ctx PROJECT --link`.",
    });
  }
  const realHome = home && (realPath(home) ?? home);
  if (checkout === vault || realHome && isInside(checkout, realHome)) {
    throw new Failure({
      code: "link-too-wide",
      message: `Cannot link ${checkout}: every session in it would start on ${project.name}.`,
      fix: "Run this in the project's repository.",
    });
  }
  // From the home folder, the link also holds on the user's other machines.
  const dir = withSlashes(
    realHome && isInside(realHome, checkout) ? `~${checkout.slice(realHome.length)}` : checkout,
  );
  const { id, path } = project;
  const remote = places.repository && remotesOf(places.repository)[0];
  const after = await change(ctx, (given) => {
    // With its path, the mapping finds the same project on a machine that gave it another id.
    const isMapped = readConfigText(given, config.file!).mappings.some((each) => each.id === id);
    const text = addToMapping(
      isMapped || !path ? given : addMapping(given, { id, path }),
      id,
      "dirs",
      dir,
    );
    return remote ? addToMapping(text, id, "remotes", remote) : text;
  });
  const others = linkedProjects(
    after.linked().filter((each) => reader.mayLoad(each, "linked")),
    places,
  )
    .map(({ id }) => id).filter((each) => each !== id);
  // The running session's next prompt looks at the links again.
  ctx.journal.set("cleared", false);
  if (reader.mayLoad(project, "linked") && !activeIds(ctx).includes(id)) {
    activate(ctx, [project]);
    forgetDelivered(ctx.journal);
  }
  attempt(() => ctx.journal.save());
  const effect = !reader.mayLoad(project, "linked")
    ? 'It still loads only by `ctx`, since it is private or has "auto": false.'
    : others.length
    ? `The folder is also linked to ${others.join(", ")}. See "dirs" in ${config.file}.`
    : "Sessions there now start on it.";
  return { projects: [project], message: `Linked ${dir} to ${project.name}. ${effect}` };
}

/** Makes a handoff that was left behind the project's own. No file moves. */
async function attach(ctx: Context, given: string, name = ""): Promise<Edited> {
  const { places: { vault }, catalog, reader } = ctx;
  const project = findProject(ctx, name);
  const wanted = [ctx.cwd, vault!].map((from) =>
    withSlashes(relative(vault!, resolve(from, given)))
  );
  const left = catalog.head.leftBehind.filter((each) => reader.isUser || !each.private)
    .find(({ handoff }) => wanted.includes(handoff) || wanted.includes(parentPath(handoff)));
  if (!left || !project.handoff) {
    const message = `Cannot attach "${given}": it is no handoff that was left behind.`;
    throw new Failure({ code: "usage", message, fix: "`ctxhook doctor` lists those." });
  }
  if (stat(join(vault!, project.handoff))) {
    const fix = `Run \`ctxhook handoff ${project.id}\` with the old one on stdin to add its text.`;
    throw new Failure({
      code: "usage",
      message: `Cannot attach it: ${project.name} has a handoff.`,
      fix,
    });
  }
  await change(ctx, (text) => setInMapping(text, project, "handoff", left.handoff));
  return { projects: [project], message: `${left.handoff} is now the handoff of ${project.name}.` };
}

export async function editProjects(
  ctx: Context,
  { action, subjects, project }: Required<CtxRequest>["edit"],
): Promise<Edited[]> {
  needOwner(ctx, "change the projects");
  const [subject = ""] = subjects;
  if (action === "link") return [await link(ctx, subject)];
  if (!subject) {
    const fix = `Run \`ctxhook ctx --${action} ${action === "ignore" ? "PROJECT" : "PATH"}\`.`;
    throw new Failure({ code: "usage", message: `Cannot tell what to ${action}.`, fix });
  }
  if (action === "attach") return [await attach(ctx, subject, project)];
  if (action === "ignore") return ignore(ctx, subjects);
  // Every path is checked before the first is added.
  const paths = new Set(subjects.map((given) => pathToAdd(ctx, given)));
  const edited: Edited[] = [];
  for (const path of paths) edited.push(await add(ctx, path));
  return edited;
}
