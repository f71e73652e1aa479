import { dirname, join } from "@std/path";
import { remove, stat } from "../../lib/platform/files.ts";
import { gitArguments, statusArguments } from "../../lib/platform/git.ts";
import { run as runProgram } from "../run.ts";
import { type Bench, type Case, runCase } from "./harness.ts";

const HANDOFF = `## What was done\n- Moved the importer to streams\n- Fixed the date column
## Needs review\n- Retry limit in src/0/1.ts\n## Next actions\n- Verify totals (1,200 rows)
- Drop the old table\n`;

function write(root: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(root, path)), { recursive: true });
    Deno.writeTextFileSync(join(root, path), text);
  }
}

/** A repository of that many files, with three commits and a few changes. */
async function repository({ scratch }: Bench, files: number): Promise<string> {
  const root = join(scratch, `repository-${files}`);
  if (stat(root)) return root;
  const git = (...args: string[]): Promise<void> =>
    runProgram("git", ["-C", root, "-c", "user.name=B", "-c", "user.email=b@example.com", ...args]);
  for (let n = 0; n < files; n++) write(root, { [`src/${n % 40}/${n}.ts`]: `export {}; // ${n}` });
  // Git rereads every file that is as new as its index, and here it may never renew the index.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  await git("init", "-q", "-b", "main");
  await git("add", "-A");
  for (const subject of ["One", "Two", "Three"]) {
    await git("commit", "-qm", subject, "--allow-empty");
  }
  write(root, {
    "src/0/0.ts": "changed",
    "HANDOFF.md": HANDOFF,
    "vault/my-todos.md": "- [ ] Call",
  });
  return root;
}

/** Makes the same two calls at the same time, and prints what they give. */
function bareGit(root: string): string {
  const calls = [statusArguments(), ["log", "-3", "--format=%h %s"]];
  return `const calls = ${JSON.stringify(calls.map((args) => gitArguments(root, args)))};
    const env = { PATH: Deno.env.get("PATH"), HOME: Deno.env.get("HOME") };
    const results = await Promise.all(calls.map((args) =>
      new Deno.Command("git", { args, env, clearEnv: true }).output()));
    for (const { stdout } of results) Deno.stdout.writeSync(stdout);
    Deno.exit(0);`;
}

async function benchStart(bench: Bench, files: number): Promise<void> {
  const cwd = await repository(bench, files);
  await bench.compare(`session-start, ${files} files`, [
    { name: "bare git calls", command: await bench.program(bareGit(cwd)), expect: /Three/ },
    {
      name: "session-start",
      command: [...bench.ctxhook, "session-start"],
      cwd,
      stdin: (round) => JSON.stringify({ session_id: `${files}-${round}`, cwd, source: "startup" }),
      expect: /Branch: main.*Three.*Verify totals.*Current Todos/,
    },
  ]);
}

/** One turn as Claude Code records it: 45 KB, nearly all of it bookkeeping. */
function turn(n: number): string {
  const edit = {
    type: "tool_use",
    id: `t${n}`,
    name: "Edit",
    input: { file_path: `/src/${n}.ts` },
  };
  return [
    { type: "user", message: { role: "user", content: `rename the column, step ${n}` } },
    { type: "api-request-blob", body: { role: "user", text: 'A "quoted" line…\n'.repeat(1900) } },
    { type: "assistant", message: { content: [edit] } },
    { type: "user", message: { content: [{ type: "tool_result", content: "ok ".repeat(1000) }] } },
    { type: "assistant", message: { content: [{ type: "text", text: "Renamed." }] } },
  ].map((line) => `${JSON.stringify(line)}\n`).join("");
}

/** Each round is a session that has read none of its transcript yet, which is the worst case. */
async function checkpointCase(bench: Bench, cwd: string, megabytes: number): Promise<Case> {
  const transcript_path = join(bench.scratch, `transcript-${megabytes}.jsonl`);
  const turns = Math.ceil(megabytes * 2 ** 20 / turn(0).length);
  Deno.writeTextFileSync(
    transcript_path,
    Array.from({ length: turns }, (_, n) => turn(n)).join(""),
  );
  const item: Case = {
    name: `checkpoint, ${megabytes} MB transcript`,
    command: [...bench.ctxhook, "checkpoint"],
    cwd,
    stdin: (round) => JSON.stringify({ session_id: `${megabytes}-${round}`, cwd, transcript_path }),
  };
  // A checkpoint prints nothing, so a brief has to show that it did its work.
  await runCase(item, bench.env, -1);
  const expect = new RegExp(`/src/${turns - 1}\\.ts[^]*step ${turns - 1}`);
  await runCase(
    { name: "brief", command: [...bench.ctxhook, "session-start"], cwd, expect },
    bench.env,
    0,
  );
  return item;
}

export async function run(bench: Bench): Promise<void> {
  for (const files of [1000, 10_000]) await benchStart(bench, files);
  const cwd = join(bench.scratch, "handoff-vault");
  const mappings = Array.from({ length: 30 }, (_, n) => ({ id: `p${n}`, folder: `P${n}` }));
  write(cwd, { "ctxhook.json": JSON.stringify({ mappings, brief: ["checkpoint"] }) });
  const handoff = (name: string, stored: string): Case => ({
    name,
    command: [...bench.ctxhook, "handoff", "p7"],
    cwd,
    env: { CLAUDE_CODE_SESSION_ID: "handoff" },
    prepare() {
      remove(join(cwd, "P7"));
      write(cwd, { "P7/_last-session.md": stored, "P7/_sessions/older.md": "" });
    },
    stdin: () => "## What was done\n- Drop the old table\n## Next actions\n- Tag the release",
    expect: /_last-session\.md/,
  });
  const items = Array.from({ length: 300 }, (_, n) => `- Check the totals of table ${n}\n`);
  await bench.compare("handoff and checkpoint", [
    { name: "floor", command: bench.floor },
    handoff("handoff", HANDOFF),
    handoff("handoff, 300 open items", HANDOFF + items.join("")),
    await checkpointCase(bench, cwd, 0.5),
    await checkpointCase(bench, cwd, 50),
  ]);
}
