// `ctx --add`, `--ignore` and `--link`, which correct discovery by editing the config.

import {
  addMapping,
  addToMapping,
  addToSetting,
  editConfigFile,
  removeFromSetting,
} from "../config/edit_config.ts";
import type { Project } from "../config/fields.ts";
import { readConfig } from "../config/read_config.ts";
import { VaultFiles } from "../index/walk.ts";
import { activeProjects } from "../journal/active.ts";
import type { CtxRequest } from "../journal/choose.ts";
import type { Context } from "../journal/context.ts";
import { respeller } from "../notes/file.ts";
import { NO_DEADLINE } from "../platform/deadline.ts";
import { Failure } from "../platform/failure.ts";
import { realPath } from "../platform/files.ts";
import { expandHome, isInside, withSlashes } from "../platform/paths.ts";
import type { Catalog } from "../projects/catalog.ts";
import { projectNames } from "../projects/discovery/describe.ts";
import { findProject } from "../projects/find.ts";
import { assignIds } from "../projects/ids.ts";
import { linkedProjects } from "../projects/links.ts";
import { loadCatalog } from "../projects/load_catalog.ts";
import { projectPath } from "../projects/project_path.ts";

export interface Edited {
  project: Project;
  /** What happened, for the user. */
  message: string;
}

/** Edits the config, and returns the projects as they are afterwards. */
async function change(ctx: Context, edit: (text: string) => string): Promise<Catalog> {
  const { config, places } = ctx;
  editConfigFile(config.file!, edit);
  const files = new VaultFiles(places.vault!);
  return (await loadCatalog(places, { files, deadline: NO_DEADLINE })).catalog;
}

async function add(ctx: Context, given: string): Promise<Edited> {
  const { vault, home } = ctx.places;
  const path = projectPath(vault!, ctx.cwd, expandHome(given, home));
  const projectIn = (catalog: Catalog): Project | undefined =>
    catalog.projects().find((each) => each.path === path || each.note === path);
  const existing = projectIn(ctx.catalog);
  if (existing) {
    return { project: existing, message: `${path} is already the project ${existing.id}.` };
  }

  const ignored = ctx.config.settings.ignore.find((each) => respeller(vault!)(each) === path);
  let catalog = ignored
    ? await change(ctx, (text) => removeFromSetting(text, "ignore", ignored))
    : ctx.catalog;
  if (!projectIn(catalog)) {
    const taken = [
      ...catalog.projects().map(({ id }) => id),
      ...readConfig(ctx.config.file).mappings.map(({ id }) => id),
    ];
    const id = assignIds([{ path, ...projectNames(path) }], [], taken).get(path);
    catalog = await change(ctx, (text) => addMapping(text, { id, path }));
  }
  const project = projectIn(catalog)!;
  return { project, message: `Added ${project.name} (${path}) as the project ${project.id}.` };
}

async function ignore(ctx: Context, name: string): Promise<Edited> {
  const project = findProject(ctx.catalog, ctx.config, name);
  const { id, path } = project;
  // A mapping stays as it is, so that nothing the user wrote is lost.
  const isOwn = path &&
    ctx.catalog.projects().every((each) => each.id === id || each.path !== path);
  await change(ctx, (text) => addToSetting(text, "ignore", isOwn ? path : id));
  return {
    project,
    message:
      `${project.name} is no longer a project. Its notes are untouched. To undo this, take it off "ignore" in ${ctx.config.file}.`,
  };
}

async function link(ctx: Context, name: string): Promise<Edited> {
  const { places, catalog, config } = ctx;
  const { checkout, vault, home } = places;
  const projects = name ? [findProject(catalog, config, name)] : activeProjects(ctx);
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
  const after = await change(ctx, (text) => addToMapping(text, project.id, "dirs", dir));
  const others = linkedProjects(after.linked().filter(({ auto }) => auto), places)
    .map(({ id }) => id).filter((id) => id !== project.id);
  const effect = !project.auto
    ? 'It still loads only by `ctx`, since it is private or has "auto": false.'
    : others.length
    ? `The folder is also linked to ${others.join(", ")}. See "dirs" in ${config.file}.`
    : "Sessions there now start on it.";
  return { project, message: `Linked ${dir} to ${project.name}. ${effect}` };
}

export function editProjects(
  ctx: Context,
  { action, subject }: Required<CtxRequest>["edit"],
): Promise<Edited> {
  if (ctx.policy.isShared) {
    const message = "Cannot change the projects from a shared chat.";
    throw new Failure({ code: "shared-chat", message, fix: 'Use a chat listed in "ownerChats".' });
  }
  if (!subject && action !== "link") {
    const fix = `Run \`ctxhook ctx --${action} ${action === "add" ? "PATH" : "PROJECT"}\`.`;
    throw new Failure({ code: "usage", message: `Cannot tell what to ${action}.`, fix });
  }
  return { add, ignore, link }[action](ctx, subject);
}
