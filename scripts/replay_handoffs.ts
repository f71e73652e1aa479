// Replays real handoffs' histories: deno run -A scripts/replay_handoffs.ts SOURCES PART [PROGRAM]
// SOURCES is JSON, {"NAME": {"mirror": GIT_FOLDER, "file": PATH, "commit": ID, "part": PART}}.
// Each version is committed to a scratch repository, and a session is started there. The newest text
// is the lines that git's diff adds, less those that the version before had somewhere. A line counts
// only if the brief has all of it, and a version's score is out of at most 2,000 characters.
import { join, resolve } from "@std/path";

interface Source {
  mirror: string;
  file: string;
  commit: string;
  part: string;
}

const MOST = 2000;
const [sources = "", part, program = "dist/ctxhook"] = Deno.args;
const root = Deno.makeTempDirSync({ prefix: "ctxhook-replay-" });
const env = { HOME: join(root, "home"), PATH: Deno.env.get("PATH")! };

function run(command: string, cwd: string, ...args: string[]): string {
  const options = { args, cwd, env, clearEnv: true, stdin: "null" } as const;
  return new TextDecoder().decode(new Deno.Command(command, options).outputSync().stdout);
}

function git(cwd: string, ...args: string[]): string {
  const settings = ["safe.directory=*", "user.name=R", "user.email=r@example.com"];
  return run("git", cwd, ...settings.flatMap((each) => ["-c", each]), ...args);
}

function plain(line: string): string {
  return line.replace(/\s+/g, " ").trim();
}

function length(lines: string[]): number {
  return Math.min(MOST, lines.join("").length);
}

const scores: { share: number; isLong: boolean }[] = [];
try {
  const all: Source[] = Object.values(JSON.parse(Deno.readTextFileSync(sources)));
  for (const { mirror, file, commit } of all.filter((each) => each.part === part)) {
    const folder = Deno.makeTempDirSync({ dir: root });
    git(folder, "init");
    let before: string | undefined;
    const ids = git(mirror, "log", "--reverse", "--format=%H", commit, "--", file).match(/\w+/g);
    for (const id of ids ?? []) {
      const text = git(mirror, "show", `${id}:${file}`);
      if (!text || text === before) continue;
      Deno.writeTextFileSync(join(folder, "HANDOFF.md"), text);
      git(folder, "add", ".");
      git(folder, "commit", "-m", "Save");
      const old = new Set(before?.split("\n").map(plain));
      const diff = before ? git(folder, "diff", "-U0", "HEAD~").split("\n").slice(4) : [];
      const added = diff.filter((line) => line[0] === "+").map((line) => plain(line.slice(1)))
        .filter((line) => /[\p{L}\p{N}]/u.test(line) && !old.has(line));
      before = text;
      if (!added.length) continue;
      const brief = plain(run(resolve(program), folder, "session-start"));
      const given = added.filter((line) => brief.includes(line));
      scores.push({ share: length(given) / length(added), isLong: text.length > 4000 });
    }
  }
} finally {
  Deno.removeSync(root, { recursive: true });
}

const long = scores.filter(({ isLong }) => isLong);
for (const [name, some] of Object.entries({ "All versions": scores, "Too long to fit": long })) {
  const mean = some.reduce((sum, { share }) => sum + share, 0) / some.length;
  const below = (least: number): number => some.filter(({ share }) => share < least).length;
  console.log(
    `${name}: ${some.length}. Newest text given: ${(100 * mean).toFixed(1)}%. ` +
      `Under 80%: ${below(0.8)}. None: ${below(Number.MIN_VALUE)}.`,
  );
}
