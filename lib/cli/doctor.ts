import { type Invocation, printJson } from "../call/invocation.ts";
import { needOwner, openShell } from "../call/open.ts";
import { run as checkpoint } from "../hooks/checkpoint.ts";
import { run as prompt } from "../hooks/prompt.ts";
import { run as sessionStart } from "../hooks/session_start.ts";
import { run as statusline } from "../hooks/statusline.ts";
import type { Context } from "../journal/context.ts";
import { type Problem, problemOf } from "../platform/failure.ts";
import { type Io, type Paint, terminalPainter } from "../platform/io.ts";
import type { Places } from "../platform/places.ts";
import { describeRemark } from "../setup/describe.ts";
import { checkProjects } from "../setup/doctor/check_projects.ts";
import { checkConfig, checkSandbox, checkState } from "../setup/doctor/check_setup.ts";
import { checkVault } from "../setup/doctor/check_vault.ts";
import { checkWiring } from "../setup/doctor/check_wiring.ts";
import { type Finding, findingOf, fine } from "../setup/doctor/finding.ts";
import { count, oneLine } from "../text/format.ts";
import { parseObject } from "../text/json.ts";
import { findFirstPrompt } from "./setup_report.ts";

const COLOURS = { ok: "green", note: "blue", warning: "yellow", error: "red" } as const;

function describe({ check, level, message, fix }: Finding, paint: Paint): string {
  const line = `${paint(COLOURS[level], level.padEnd(8))}${check.padEnd(9)}${oneLine(message)}\n`;
  if (!fix) return line;
  return `${line}${`Fix: ${describeRemark(fix, paint)}`.replace(/^/gm, " ".repeat(17))}\n`;
}

export async function run(call: Invocation): Promise<number> {
  const { io } = call;
  let wiring: Finding[] = [];
  const ctx = await openShell(call, {
    grants(places) {
      // A hook may not read the hosts' settings, so they are checked before its sandbox is entered.
      wiring = checkWiring(io.env, places, call.host);
      return { run: true };
    },
  });
  if (ctx.journal.name) needOwner(ctx, "run doctor");
  const projects = await checkProjects(ctx);
  const findings = [
    ...checkConfig(ctx),
    ...projects,
    ...checkVault(ctx, projects),
    ...wiring,
    checkState(ctx.places),
    checkSandbox(ctx.places),
  ];
  findings.push(...await tryHooks(io, ctx, findings));
  const [errors, warnings] = ["error", "warning"].map((wanted) =>
    findings.filter(({ level }) => level === wanted).length
  ) as [number, number];
  if (call.flags.json) printJson(io, { ok: !errors, findings });
  else {
    const paint = terminalPainter(io);
    const lines = findings.map((finding) => describe(finding, paint)).join("");
    io.out(`${lines}\n${count(errors, "error")}, ${count(warnings, "warning")}.\n`);
  }
  return errors ? 1 : 0;
}

/** A wait that a person notices before each answer. */
const SLOW_MS = 1000;

const HOOKS = { prompt, checkpoint, statusline, "session-start": sessionStart };

/** Runs a hook in this process, as a host would call it. */
async function tryHook(
  io: Io,
  places: Places,
  hook: keyof typeof HOOKS,
  fields: object,
  ofConfig: string[],
): Promise<Finding[]> {
  let input = new TextEncoder().encode(JSON.stringify({ cwd: places.launch, ...fields }));
  let out = "";
  const problems: Problem[] = [];
  const started = Date.now();
  const captured: Io = {
    ...io,
    args: [hook],
    env(name) {
      if (name === "CTXHOOK_VAULT") return places.vault;
      return /^CLAUDE_|SESSION/.test(name) ? undefined : io.env(name);
    },
    cwd: () => places.launch,
    elapsed: () => Date.now() - started,
    isTerminal: () => false,
    read(buffer) {
      const part = input.subarray(0, buffer.length);
      buffer.set(part);
      input = input.subarray(part.length);
      return Promise.resolve(part.length || null);
    },
    out: (text) => out += text,
    err() {},
    debug: false,
    onProblem: (problem) => problems.push(problem),
  };
  await HOOKS[hook]({ io: captured, command: hook, operands: [], flags: {} })
    .catch((error) => problems.push(problemOf(error)));
  const ms = Date.now() - started;
  const reply = parseObject(out) as
    | { hookSpecificOutput?: { additionalContext: string } }
    | undefined;
  const size = (reply ? reply.hookSpecificOutput?.additionalContext ?? "" : out).length;
  const message = `${hook} took ${ms} ms and gave ${size ? `${size} characters` : "no output"}.`;
  // A dry run may not write, so it cannot tell anything about the state folder.
  const findings = problems.filter(({ code, message }) =>
    code !== "state-unwritable" && !ofConfig.includes(message)
  ).map((problem) =>
    problem.code === "unexpected"
      ? findingOf("hooks", "error", { ...problem, message: `${hook} failed: ${problem.message}` })
      : findingOf("hooks", "warning", problem)
  );
  if (ms < SLOW_MS) return [fine("hooks", message), ...findings];
  const fix = "A dry run keeps no cache, so try again after a session. If the brief stays slow, " +
    'take "git" or "memories" out of "brief", or list large folders under recall.exclude.';
  return [{ check: "hooks", level: "warning", message, fix }, ...findings];
}

/**
 * A timed dry run of each hook, without the problems that are among the `known` findings. From
 * here on, the process can write nothing.
 */
export async function tryHooks(io: Io, ctx: Context, known: Finding[]): Promise<Finding[]> {
  Deno.permissions.revokeSync({ name: "write" });
  const { places } = ctx;
  const prompt = await findFirstPrompt(ctx) ?? "hello";
  // The check of the config has said these, as far as this caller may hear them.
  const ofConfig = ctx.catalog.head.config.problems.map(({ message }) => message);
  // The brief goes first: the other hooks give up the right to run git.
  const findings = [
    ...await tryHook(io, places, "session-start", { source: "startup" }, ofConfig),
    ...await tryHook(io, places, "prompt", { prompt }, ofConfig),
    ...await tryHook(io, places, "statusline", {}, ofConfig),
    ...await tryHook(
      io,
      places,
      "checkpoint",
      { hook_event_name: "Stop", session_id: "dry run" },
      ofConfig,
    ),
  ];
  const seen = new Set(known.map(({ message }) => message));
  return findings.filter(({ message }) => !seen.has(message) && seen.add(message));
}
