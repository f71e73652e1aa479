import { type Paint, terminalPainter } from "../platform/colour.ts";
import { Failure } from "../platform/failure.ts";
import { describeRemark } from "../setup/describe.ts";
import { checkConfig } from "../setup/doctor/check_config.ts";
import { checkProjects } from "../setup/doctor/check_projects.ts";
import { checkSandbox, checkState } from "../setup/doctor/check_sandbox.ts";
import { checkVault } from "../setup/doctor/check_vault.ts";
import { checkWiring } from "../setup/doctor/check_wiring.ts";
import type { Finding } from "../setup/doctor/finding.ts";
import { count } from "../text/phrases.ts";
import { oneLine } from "../text/printable.ts";
import type { Invocation } from "./invocation.ts";
import { openShell } from "./open_shell.ts";
import { printJson } from "./output.ts";
import { tryHooks } from "./try_hooks.ts";

const COLOURS = { ok: "green", note: "blue", warning: "yellow", error: "red" } as const;

function describe({ check, level, message, fix }: Finding, paint: Paint): string {
  const line = `${paint(COLOURS[level], level.padEnd(8))}${check.padEnd(9)}${oneLine(message)}\n`;
  if (!fix) return line;
  return `${line}${`Fix: ${describeRemark(fix, paint)}`.replace(/^/gm, " ".repeat(17))}\n`;
}

export async function run(call: Invocation): Promise<number> {
  const { io } = call;
  let wiring: Finding[] = [];
  const ctx = await openShell(call, (places) => {
    // A hook may not read the hosts' settings, so they are checked before its sandbox is entered.
    wiring = checkWiring(io.env, places, call.host);
    return { run: true };
  });
  if (ctx.policy.isShared && ctx.session.id) {
    throw new Failure({
      code: "shared-chat",
      message: "Cannot run doctor in a shared chat.",
      fix: "Run it in a terminal.",
    });
  }
  const projects = checkProjects(ctx);
  const findings = [
    ...checkConfig(ctx),
    ...projects,
    ...ctx.places.vault ? checkVault(ctx.places.vault, projects) : [],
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
