import { checkConfig } from "../setup/doctor/check_config.ts";
import { checkSandbox, checkState } from "../setup/doctor/check_sandbox.ts";
import { checkVault } from "../setup/doctor/check_vault.ts";
import { checkWiring } from "../setup/doctor/check_wiring.ts";
import type { Finding } from "../setup/doctor/finding.ts";
import { type Paint, terminalPainter } from "../platform/colour.ts";
import { Failure } from "../platform/failure.ts";
import { describeRemark } from "../setup/describe.ts";
import { count, oneLine } from "../text/phrases.ts";
import type { Invocation } from "./invocation.ts";
import { openShell, printJson } from "./open_shell.ts";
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
    // The hosts' settings are read first, so that the sandbox then is the very one of a hook.
    wiring = checkWiring(io.env, places, call.host);
    return { run: true };
  });
  if (ctx.shared && ctx.session.id) {
    throw new Failure("Cannot run doctor in a shared chat. Run it in a terminal.");
  }
  const findings = [
    ...checkConfig(ctx),
    ...checkVault(ctx),
    ...wiring,
    checkState(ctx.places),
    checkSandbox(ctx.places),
    ...await tryHooks(io, ctx),
  ];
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
