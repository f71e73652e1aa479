// What `ctx --apply` is given: mappings and ignored paths, in the config's own form.

import { join } from "@std/path";
import { collectProblems, type Complain } from "../config/check_fields.ts";
import {
  addMapping,
  addToSetting,
  removeFromSetting,
  setInMapping,
} from "../config/edit_config.ts";
import { valueAt } from "../config/edit_json.ts";
import { type Mapping, SETTING_FIELDS } from "../config/fields.ts";
import type { KeyPath } from "../config/parse_jsonc.ts";
import { readConfigText } from "../config/read_config.ts";
import { isNoteName } from "../index/walk.ts";
import type { Context } from "../journal/context.ts";
import { refusePath, respeller } from "../notes/file.ts";
import { describeProblem } from "../platform/failure.ts";
import { realPath, stat } from "../platform/files.ts";
import { isInside, lastPart, withSlashes } from "../platform/paths.ts";
import { ignoredAs } from "../projects/catalog.ts";
import { hasPlace, withPaths } from "../projects/mappings.ts";
import type { Project } from "../projects/project.ts";
import { areRelated } from "../routing/decide.ts";
import { isObject, type Json, objectOf } from "../text/json.ts";
import { redact } from "../text/secrets.ts";

export interface Proposal {
  mappings: Mapping[];
  ignore: string[];
}

/** What each key with a path must lead to. */
const TARGETS = {
  path: "note or folder",
  folder: "folder",
  note: "note",
  handoff: "note",
  context: "note",
  signals: "note",
} as const;

/** A private path gets the same answer as a missing one. */
function checkTarget(ctx: Context, given: string, wanted: string): string | undefined {
  const { places: { vault }, reader } = ctx;
  const kindOf = (path: string): string | undefined => {
    const real = realPath(join(vault!, path));
    if (!real || !isInside(vault!, real) || real === vault) return undefined;
    if (!reader.isUser && (reader.isClosed(path) || reader.isClosed(real))) return undefined;
    return stat(real)?.isDirectory ? "folder" : isNoteName(lastPart(path)) ? "note" : undefined;
  };
  const path = respeller(vault!)(withSlashes(given.trim(), "\\"));
  if (wanted.includes(kindOf(path) ?? "nothing")) return undefined;
  return wanted.includes("note") && kindOf(`${path}.md`)
    ? `Did you mean "${path}.md"?`
    : "Give its path from the vault, as `ctxhook map` spells it.";
}

/** Checks the input as it was given, so that a mapping's first mistake does not hide its others. */
function checkInput(ctx: Context, input: Json, complain: Complain): void {
  const check = (at: KeyPath, value: unknown, wanted: string): void => {
    for (const path of [value].flat()) {
      // The config's own checks have named these.
      if (typeof path !== "string" || refusePath(path.trim() || ".")) continue;
      if (at[0] === "ignore" && knownProject(ctx, path)) continue;
      const fix = checkTarget(ctx, path, wanted);
      const message = `"${at.at(-1)}" names "${path}", which is no ${wanted} that can be used.`;
      if (fix) complain(at, { code: "usage", message, fix });
    }
  };
  for (const key of Object.keys(input).filter((key) => Object.hasOwn(SETTING_FIELDS, key))) {
    const message = `"${key}" cannot be applied.`;
    if (key === "ignore") check([key], input.ignore, TARGETS.path);
    else complain([key], { code: "usage", message, fix: 'Give only "mappings" and "ignore".' });
  }
  [input.mappings].flat().forEach((mapping, index) => {
    for (const [key, wanted] of Object.entries(TARGETS)) {
      if (isObject(mapping)) check(["mappings", index, key], mapping[key], wanted);
    }
  });
}

function knownProject({ catalog, reader }: Context, id: string): Project | undefined {
  return catalog.all().find((each) =>
    each.id.toLowerCase() === id.toLowerCase() && reader.knows(each)
  );
}

/** Ties a mapping to the project that it is about, which keeps its id and so its history. */
function place({ catalog }: Context, mapping: Mapping): Mapping {
  const { id, path = hasPlace({ ...mapping, note: undefined }) ? undefined : mapping.note } =
    mapping;
  const all = catalog.all();
  const namesake = all.find((each) => each.id.toLowerCase() === id.toLowerCase());
  const own = mapping.path ? all.find((each) => each.path === path) : namesake;
  return { ...mapping, id: own?.id ?? id, ...!own && path && { path } };
}

/** What is wrong with a mapping beside the vault's projects and the rest of the proposal. */
function conflicts(ctx: Context, mapping: Mapping, { mappings, ignore }: Proposal): string[] {
  const { id, path, handoff } = mapping;
  const all = ctx.catalog.all();
  const own = all.find((each) => each.id.toLowerCase() === id.toLowerCase());
  const goesOn = (each: Project): boolean =>
    each.present && !ignore.some((ignored) => isInside(ignored, each.path!, "/"));
  const isElsewhere = own && path && goesOn(own) && !areRelated(own, { ...own, path }) &&
    own.note !== path;
  const whole = all.find((each) => each.note === path && each.path !== path && goesOn(each));
  const twin = mappings.slice(0, mappings.indexOf(mapping)).find((each) =>
    each.id === id || path && each.path === path || handoff && each.handoff === handoff
  );
  const text = JSON.stringify(mapping);
  return [
    (isElsewhere || own && !ctx.reader.knows(own)) && "that id is taken. Choose another.",
    !own && !hasPlace(mapping) && 'it is no project yet. Give its "path".',
    whole && ctx.reader.knows(whole) && whole !== own &&
    `that is the main note of "${whole.id}". Give "${whole.path}" as its path, or ignore that.`,
    twin && `"${twin.id}" has the same path or handoff. Keep one of them.`,
    path && ignore.includes(path) && 'its path is in "ignore" too. Keep one of them.',
    redact(text) !== text && "it holds what looks like a credential. Leave that out.",
  ].filter((mistake) => typeof mistake === "string" && mistake !== "") as string[];
}

/** Reads and checks a proposal. It may be applied only if there is no mistake. */
export function readProposal(ctx: Context, given: string): Proposal & { mistakes: string[] } {
  const text = given.trimStart()[0] === "[" ? `{"mappings": ${given}\n}` : given;
  const { mappings, settings, problems, broken } = readConfigText(text, "stdin", Infinity);
  const found = collectProblems(text, "stdin", Infinity);
  if (!broken) checkInput(ctx, objectOf(valueAt(text, [])), found.complain);
  const respell = respeller(ctx.places.vault!);
  const proposal = {
    mappings: mappings.map((mapping) => place(ctx, withPaths(mapping, respell))),
    ignore: settings.ignore.map((each) => {
      const project = !stat(join(ctx.places.vault!, each)) && knownProject(ctx, each);
      return project ? ignoredAs(ctx.catalog, project) : respell(each);
    }),
  };
  const mistakes = [
    ...[...problems, ...found.problems].map(describeProblem),
    ...proposal.mappings.flatMap((mapping) =>
      conflicts(ctx, mapping, proposal).map((mistake) => `mapping "${mapping.id}": ${mistake}`)
    ),
  ];
  if (!mistakes.length && !mappings.length && !settings.ignore.length) {
    mistakes.push(
      'stdin has no mapping and nothing to ignore. Give {"mappings": [], "ignore": []}.',
    );
  }
  return { ...proposal, mistakes };
}

/**
 * The config with the proposal in it. A key that is given replaces that key, and all else stays.
 * The diff is of values, since a line of the file may also name a private project.
 */
export function mergeProposal(
  { catalog, places }: Context,
  text: string,
  { mappings, ignore }: Proposal,
): { text: string; diff: string[] } {
  const before = readConfigText(text, "");
  const respell = respeller(places.vault!);
  const diff: string[] = [];
  const note = (sign: string, where: string, value: unknown): number =>
    diff.push(`${sign} ${where}: ${JSON.stringify(value)}`);
  for (const { id: given, ...keys } of mappings) {
    // A mapping that is ignored has no project, but is still the one for its path.
    const old = before.mappings.find(({ path }) => path && respell(path) === keys.path) ??
      before.mappings.find(({ id }) => id.toLowerCase() === given.toLowerCase());
    const id = old?.id ?? given;
    const path = keys.path ?? old?.path ?? catalog.project(id)?.path ?? undefined;
    if (!old) text = addMapping(text, { id, path, ...keys });
    for (const [key, value] of Object.entries(old ? keys : { path, ...keys })) {
      const had = old?.[key as keyof Mapping];
      if (JSON.stringify(had) === JSON.stringify(value)) continue;
      if (had !== undefined) note("-", `${id}.${key}`, had);
      note("+", `${id}.${key}`, value);
      if (old) text = setInMapping(text, { id, path: null }, key, value);
    }
    for (
      const each of before.settings.ignore.filter((one) => one === id || respell(one) === path)
    ) {
      text = removeFromSetting(text, "ignore", each);
      note("-", "ignore", each);
    }
  }
  for (const each of new Set(ignore.filter((one) => !before.settings.ignore.includes(one)))) {
    text = addToSetting(text, "ignore", each);
    note("+", "ignore", each);
  }
  return { text, diff };
}
