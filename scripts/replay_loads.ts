// Replays vaults' git histories: does a load name the notes that the owner edited next?
// Usage: deno run -A scripts/replay_loads.ts CTXHOOK VAULTS_JSON MIRRORS [DAYS]
// VAULTS_JSON lists { repo: "owner/name", commit, root, projects: [{ path, main }] }, and MIRRORS
// holds OWNER+NAME/repo. Of each vault, up to DAYS days of work are taken, evenly spread. The vault
// is put as it was before that day, with each file's time that of its last commit, and each project
// that was edited on the day is loaded. Only notes that were there already count.

import { join, relative, resolve } from "@std/path";
import { noteName } from "../lib/notes/names.ts";
import { attempt, remove, stat } from "../lib/platform/files.ts";
import { isInside } from "../lib/platform/paths.ts";
import { sum } from "../lib/text/collections.ts";
import { localDay } from "../lib/text/dates.ts";

interface LabelledVault {
  repo: string;
  commit: string;
  root: string;
  projects: { path: string; main: string | null }[];
}

interface Commit {
  id: string;
  time: number;
  paths: string[];
}

/** A day on which more of a project's notes changed is a reformatting or an import. */
const BULK = 20;

const [program, list, mirrors, days = "8"] = Deno.args as [string, string, string, string?];

function run(command: string, args: string[], options: Deno.CommandOptions = {}): string {
  const { success, stdout, stderr } = new Deno.Command(command, { args, ...options }).outputSync();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

/** The oldest first. */
function commitsOf(git: (...args: string[]) => string, last: string): Commit[] {
  const flags = ["--reverse", "--first-parent", "--no-renames", "--name-only", "-z"];
  return git("log", ...flags, "--format=%x01%H %ct", last).split("\x01").slice(1).map((text) => {
    const [head, ...paths] = text.split(/\0\n?/);
    const [id, seconds] = head!.split(" ");
    return { id: id!, time: +seconds! * 1000, paths: paths.filter((path) => path.endsWith(".md")) };
  });
}

function* replay({ repo, commit, root, projects }: LabelledVault, home: string) {
  const tree = join(home, "tree");
  const vault = join(tree, root);
  Deno.mkdirSync(vault, { recursive: true });
  const gitDir = join(mirrors, repo.replace("/", "+"), "repo");
  const git = (...args: string[]): string =>
    run("git", ["-C", gitDir, "--work-tree", tree, ...args], {
      env: { GIT_INDEX_FILE: join(home, "index") },
    });
  const commits = commitsOf(git, commit);
  const editedIn = (day: Commit[], { path }: { path: string }): string[] =>
    [...new Set(day.flatMap(({ paths }) => paths))].filter((each) =>
      isInside(join(root, path), each, "/")
    );
  const worked = [...Map.groupBy(commits, ({ time }) => localDay(time)).values()].slice(1)
    .filter((day) => projects.some((project) => editedIn(day, project).length));
  const step = Math.ceil(worked.length / +days);
  const written = new Map<string, string>();
  for (const day of worked.filter((_, at) => at % step === 0)) {
    const before = commits.slice(0, commits.indexOf(day[0]!));
    const times = new Map(before.flatMap(({ paths, time }) => paths.map((path) => [path, time])));
    const notesAt = ({ id }: Commit): string[] =>
      git("ls-tree", "-rz", "--name-only", id).split("\0").filter((path) => path.endsWith(".md"));
    const [present, kept] = [new Set(notesAt(before.at(-1)!)), new Set(notesAt(day.at(-1)!))];
    for (const path of [...written.keys()].filter((path) => !present.has(path))) {
      remove(join(tree, path));
      written.delete(path);
    }
    const changed = [...present].filter((path) => written.get(path) !== String(times.get(path)));
    git("read-tree", before.at(-1)!.id);
    for (let at = 0; at < changed.length; at += 500) {
      git("checkout-index", "-f", "--", ...changed.slice(at, at + 500));
    }
    for (const path of changed) {
      const time = new Date(times.get(path) ?? 0);
      attempt(() => Deno.utimeSync(join(tree, path), time, time));
      written.set(path, String(times.get(path)));
    }
    const mappings = projects.map(({ path, main }, at) => {
      const note = main && main !== path && present.has(join(root, main)) ? main : undefined;
      return { id: `p${at}`, name: noteName(path), path, note };
    }).filter(({ path }) => stat(join(vault, path)));
    Deno.writeTextFileSync(
      join(vault, "ctxhook.jsonc"),
      JSON.stringify({ discover: true, mappings }),
    );
    const env = { HOME: home, CTXHOOK_NOW: new Date(day[0]!.time).toISOString() };
    const ctxhook = (...args: string[]): string =>
      run(resolve(program), args, { cwd: vault, env, clearEnv: true });
    // It brings the index up to date, as the start of a session does.
    ctxhook("status");
    for (const mapping of mappings) {
      const edited = editedIn(day, mapping).filter((path) => present.has(path) && kept.has(path));
      if (!edited.length) continue;
      const text = attempt(() => ctxhook("ctx", mapping.id, "--print")) ?? "";
      const named = edited.filter((path) =>
        text.includes(relative(join("/", root), join("/", path)))
      );
      yield { repo, edited: edited.length, named: named.length, chars: text.length };
    }
  }
}

const loads = (JSON.parse(Deno.readTextFileSync(list)) as LabelledVault[]).flatMap((vault) => {
  const home = Deno.realPathSync(Deno.makeTempDirSync());
  try {
    return vault.projects.length ? [...replay(vault, home)] : [];
  } finally {
    Deno.removeSync(home, { recursive: true });
  }
});

function report(name: string, some: typeof loads): void {
  const total = (key: "edited" | "named" | "chars"): number => sum(some.map((load) => load[key]));
  const perLoad = sum(some.map(({ named, edited }) => named / edited)) / some.length;
  console.log(
    `${name}: ${some.length} loads name ${total("named")} of ${total("edited")} notes, ` +
      `${Math.round(100 * perLoad)}% a load, in ${
        Math.round(total("chars") / some.length)
      } characters`,
  );
}

const ordinary = loads.filter(({ edited }) => edited <= BULK);
for (const [repo, some] of Map.groupBy(ordinary, ({ repo }) => repo)) report(repo, some);
report("All", ordinary);
report("With bulk edits", loads);
