import { join, resolve } from "@std/path";
import { type Invocation, option } from "../call/invocation.ts";
import { refuseInChat } from "../call/open.ts";
import { HOSTS } from "../hosts/list.ts";
import { SETUP } from "../hosts/skills.ts";
import { describeProblem, Failure, problemOf } from "../platform/failure.ts";
import { realPath, stat } from "../platform/files.ts";
import type { Env } from "../platform/io.ts";
import { expandHome } from "../platform/paths.ts";
import { findPlaces, type Places, readable } from "../platform/places.ts";
import { confine } from "../platform/sandbox.ts";
import { applyChanges, type Change, missingFolders } from "../setup/change.ts";
import { chooseFolder, chooseVault } from "../setup/choose_vault.ts";
import {
  defaultVault,
  type Install,
  isOutdated,
  readInstalls,
  WIRING_VERSION,
  writeInstalls,
} from "../setup/installs.ts";
import { planVault } from "../setup/plan_vault.ts";
import { foldersOf, planWiring } from "../setup/plan_wiring.ts";
import { findTarget, type Target } from "../setup/site.ts";
import { introduceVault, printSetup } from "./setup_report.ts";

const NO_VAULT = "This is a code project and you have no vault yet, so no config was written. " +
  "Sessions here get the brief, and /handoff saves to HANDOFF.md. For projects and search, run " +
  "`ctxhook init` in the folder that holds your notes, or in an empty one, or pass --vault DIR.";

/** Whether sessions with this wiring can find their vault only as the recorded default. */
function needsDefault({ host, folder, vault }: Install): boolean {
  if (HOSTS[host].alwaysGlobal) return false;
  return !folder || vault !== folder && vault !== join(folder, "vault");
}

/** The ledger as it will be: this install in place of an earlier one, and the default vault. */
function planLedger(stateRoot: string, install: Install): { installs: Install[]; vault?: string } {
  const others = readInstalls(stateRoot)
    .filter(({ host, folder }) => host !== install.host || folder !== install.folder)
    .filter(({ folder }) => !folder || stat(folder));
  const former = defaultVault(stateRoot);
  // Trying ctxhook in a second vault must not turn every other folder's sessions to it.
  const stays = former && stat(former) && !needsDefault(install) &&
    others.some((other) => other.vault === former && needsDefault(other));
  return { installs: [...others, install], vault: stays ? former : install.vault ?? former };
}

/** Adds to the `planned` changes those that renew what an earlier release wired in other places. */
function planRenewal(
  env: Env,
  places: Places,
  installs: Install[],
  planned: Change[],
): { changes: Change[]; installs: Install[]; notes: string[] } {
  const changes = [...planned];
  const notes: string[] = [];
  const renew = (install: Install): Install => {
    const { site, wiring } = findTarget(env, places, install.host, install.folder);
    // Whoever has taken the skills out by hand does not want them back.
    const isWired = wiring.files.some(({ path }) => stat(path));
    const plan = isWired ? planWiring(site, wiring, changes) : { changes: [], kept: [] };
    changes.push(...plan.changes);
    notes.push(...plan.kept);
    return {
      ...install,
      made: [...install.made, ...missingFolders(plan.changes)],
      wiring: WIRING_VERSION,
    };
  };
  const renewed = installs.map((install) => {
    try {
      return isOutdated(install) ? renew(install) : install;
    } catch (error) {
      notes.push(describeProblem(problemOf(error)));
      return install;
    }
  });
  return { changes, installs: renewed, notes };
}

async function chooseTarget(
  call: Invocation,
  places: Places,
): Promise<{ target: Target; vault?: string }> {
  const { io, flags, host = "claude" } = call;
  const global = flags.global !== undefined;
  const flagged = option(call, "vault") !== undefined;
  const vault = await chooseVault(places, flagged || !!io.env("CTXHOOK_VAULT"), global);
  if (!vault && (HOSTS[host].alwaysGlobal || flags.from)) {
    throw new Failure({
      code: "no-vault",
      message: `Cannot find a vault: ${places.work} is a code project.`,
      fix: "Run this in the folder that holds your notes, or pass --vault DIR.",
    });
  }
  const folder = global ? undefined : chooseFolder(places, vault, flagged);
  return { target: findTarget(io.env, places, host, folder, vault), vault };
}

export async function run(call: Invocation): Promise<void> {
  refuseInChat(call);
  const { io, flags } = call;
  const places = findPlaces(io.env, io.cwd(), option(call, "vault"));
  const { stateRoot, launch, home } = places;
  const { target, vault } = await chooseTarget(call, places);
  const { host, site } = target;
  const wiring = planWiring(site, target.wiring);
  const made = [...new Set([...target.install?.made ?? [], ...missingFolders(wiring.changes)])];
  const ledger = planLedger(stateRoot, {
    host,
    folder: site.folder,
    vault,
    made,
    wiring: WIRING_VERSION,
  });
  const renewal = planRenewal(io.env, places, ledger.installs, wiring.changes);
  const formerDefault = defaultVault(stateRoot);
  const given = option(call, "from");
  const file = given && resolve(launch, expandHome(given, home));
  const from = file && (realPath(file) ?? file);
  const sessionPlaces = vault ? findPlaces(io.env, site.folder ?? vault, vault) : undefined;

  confine({
    read: [...from ? [from] : [], ...sessionPlaces ? readable(sessionPlaces) : []],
    write: [...vault ? [vault] : [], stateRoot, ...foldersOf(renewal.changes)],
  });
  const vaultPlan = vault ? planVault(vault, from) : undefined;
  const changes = [...vaultPlan?.changes ?? [], ...renewal.changes];
  if (!flags["dry-run"]) {
    writeInstalls(stateRoot, ledger.installs, ledger.vault);
    await applyChanges(changes, stateRoot);
    writeInstalls(stateRoot, renewal.installs, ledger.vault);
  }

  const found = vaultPlan && await introduceVault(call, sessionPlaces!, vaultPlan.config);
  const notes = [
    ...vaultPlan?.kept ?? [NO_VAULT],
    ...wiring.kept,
    ...renewal.notes,
    ...target.wiring.notes,
  ];
  if (formerDefault && formerDefault !== vault) {
    const how = vault && ledger.vault !== vault ? " To change that, run init with --global." : "";
    notes.push(`The default vault is ${ledger.vault}.${how}`);
  }
  if (!ledger.installs.some((install) => install.host === host && !install.folder)) {
    notes.push("For sessions in subfolders and other repositories, run init with --global.");
  }
  const steps = [...target.wiring.steps];
  if (found?.prompt) {
    const where = HOSTS[host].alwaysGlobal ? "" : ` in ${site.folder ?? vault}`;
    steps.push(`Start ${target.wiring.title}${where} and type:\n${found.prompt}`);
  }
  if (found) {
    const skill = `${HOSTS[host].skillPrefix}${SETUP.name}`;
    steps.push(`For a better list of projects, type ${skill} in ${target.wiring.title}.`);
  }
  printSetup(call, launch, { changes, notes, vault: found, steps }, { vault: vault ?? null, host });
}
