import { valueAt } from "../../config/edit_json.ts";
import { readRule } from "../../hosts/claude/wiring.ts";
import { HOST_NAMES, type HostName } from "../../hosts/list.ts";
import { callsHook, commandOf, scriptOf } from "../../hosts/recognise.ts";
import { shellLine } from "../../hosts/shell_line.ts";
import { problemOf } from "../../platform/failure.ts";
import { readText } from "../../platform/files.ts";
import type { Env } from "../../platform/io.ts";
import { isInside } from "../../platform/paths.ts";
import type { Places } from "../../platform/places.ts";
import { firstFew } from "../describe.ts";
import { handlersOf } from "../merge_settings.ts";
import { planWiring } from "../plan_wiring.ts";
import { type Target, targetsAround } from "../site.ts";
import { type Finding, findingOf, fine } from "./finding.ts";

const INJECTING = ["SessionStart", "UserPromptSubmit", "BeforeAgent"];
const SAME_BLOCK =
  /PROJECT CONTEXT DETECTED|PREVIOUS SESSION CONTEXT|Current Todos|my-todos\.md|_last-session\.md|clawvault (?:context|wake)/;

function isWired({ install, site, wiring: { settings, files } }: Target): boolean {
  const text = settings && readText(settings.path) || "";
  return install !== undefined ||
    INJECTING.some((event) =>
      handlersOf(text, event).some(({ handler }) => callsHook(handler, "prompt", site.program))
    ) ||
    files.some(({ path }) => readText(path)?.includes("ctxhook init"));
}

function initCommand({ host, site }: Target): string {
  const flags = [...host === "claude" ? [] : ["--host", host], ...site.folder ? [] : ["--global"]];
  return `Run \`${shellLine(["ctxhook", "init", ...flags])}\` in ${site.folder ?? site.vault}.`;
}

function duplicateHooks({ host, site, wiring }: Target): Finding[] {
  return [...new Set(wiring.settingsFiles)].flatMap((file) => {
    const text = readText(file) ?? "";
    const findings = INJECTING.flatMap((event) => handlersOf(text, event))
      .filter(({ handler }) =>
        !callsHook(handler, "prompt", site.program) &&
        !callsHook(handler, "session-start", site.program) &&
        SAME_BLOCK.test(scriptOf(commandOf(handler), site).text)
      )
      .map(({ at, handler }): Finding => ({
        check: host,
        level: "warning",
        message: `Another ${at[1]} hook injects what ctxhook does: ${commandOf(handler)}`,
        fix: `Remove it from ${file}, so that the agent gets each note once.`,
      }));
    if (valueAt(text, ["disableAllHooks"]) !== true) return findings;
    const message = `${file} turns all hooks off.`;
    return [...findings, {
      check: host,
      level: "error",
      message,
      fix: 'Remove "disableAllHooks".',
    }];
  });
}

/** Version 0.1 wrote this rule. `init` removes it only where it is sure that it wrote it. */
function wholeVaultRules({ host, site, wiring }: Target): Finding[] {
  // Inside the vault the agent may read it anyway.
  if (site.folder && isInside(site.folder, site.vault)) return [];
  const rule = readRule(site.vault, site.windows);
  return [...new Set(wiring.settingsFiles)].flatMap((file): Finding[] => {
    const allowed = valueAt(readText(file) ?? "", ["permissions", "allow"]);
    if (!Array.isArray(allowed) || !allowed.includes(rule)) return [];
    return [{
      check: host,
      level: "warning",
      message: `${rule} in ${file} lets an agent outside the vault read any private note unasked.`,
      fix: "Remove that rule, which ctxhook no longer needs.",
    }];
  });
}

function checkTarget(target: Target): Finding[] {
  const { host: check, site, wiring } = target;
  const where = `${wiring.title}'s wiring in ${wiring.base}`;
  let stale: string[];
  try {
    stale = planWiring(site, wiring).changes.map(({ path }) => path);
  } catch (error) {
    return [findingOf(check, "error", problemOf(error))];
  }
  const state: Finding = stale.length
    ? {
      check,
      level: "error",
      message: `${where} is incomplete, or is for another copy of ctxhook: ${firstFew(stale)}.`,
      fix: initCommand(target),
    }
    : fine(check, `${where} is current.`);
  const steps = wiring.steps.map((fix): Finding => (
    { check, level: "warning", message: `${wiring.title} may still need a step of yours.`, fix }
  ));
  return [state, ...steps, ...wholeVaultRules(target), ...duplicateHooks(target)];
}

/** Checks each host that is wired for a session here, or just the one named. */
export function checkWiring(env: Env, places: Places, host: HostName | undefined): Finding[] {
  const wired = targetsAround(env, places, host ? [host] : HOST_NAMES).filter(isWired);
  if (!wired.length) {
    const init = `ctxhook init${host ? ` --host ${host}` : ""}`;
    return [{
      check: host ?? "hosts",
      level: "error",
      message: "No hooks are wired for sessions in this folder.",
      fix: `Run \`${init}\` here, or \`${init} --global\` for every folder.`,
    }];
  }
  const findings = wired.flatMap(checkTarget);
  const unique = [...new Map(findings.map((each) => [each.message + each.fix, each])).values()];
  if (wired.some(({ site }) => !site.folder || site.folder === places.launch)) return unique;
  return [...unique, {
    check: "hosts",
    level: "warning",
    message: `A session launched in this subfolder may not see the wiring in ${
      wired[0]!.site.folder
    }.`,
    fix: "Launch it there, or run `ctxhook init --global`.",
  }];
}
