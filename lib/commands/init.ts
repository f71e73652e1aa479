import { resolve } from "@std/path";
import { realPath, stat } from "../platform/files.ts";
import { expandHome, isInside } from "../platform/paths.ts";
import { confine } from "../platform/sandbox.ts";
import { applyChanges, missingFolders, realTarget } from "../setup/change.ts";
import { chooseFolder, chooseVault } from "../setup/choose_vault.ts";
import { defaultVault, type Install, readLedger, writeLedger } from "../setup/ledger.ts";
import { planVault, type VaultPlan } from "../setup/plan_vault.ts";
import { foldersOf, planWiring } from "../setup/plan_wiring.ts";
import { findTarget, type Target } from "../setup/site.ts";
import { findPlaces } from "../vault/places.ts";
import { type Invocation, option } from "./invocation.ts";
import { refuseInChat } from "./open_shell.ts";
import { printSetup } from "./print_setup.ts";

/** Wiring that lies away from its vault finds it only as the default. */
function needsDefault({ host, folder, vault }: Install): boolean {
  return host !== "openclaw" && (!folder || !isInside(folder, vault));
}

function tryIt({ site, wiring }: Target, { projects }: VaultPlan): string[] {
  const keyword = projects.findLast(({ keywords }) => keywords.length)?.keywords[0];
  if (wiring.steps.length || !keyword) return wiring.steps;
  const where = site.folder ? ` in ${site.folder}` : "";
  return [`Start ${wiring.title}${where} and name a project: "where are we with ${keyword}?"`];
}

export async function run(call: Invocation): Promise<void> {
  await refuseInChat(call);
  const { io, flags } = call;
  const global = flags.global !== undefined;
  const flagged = option(call, "vault");
  const places = findPlaces(io.env, io.cwd(), flagged);
  const { stateRoot, launch, home } = places;
  const vault = realTarget(chooseVault(places, !!(flagged ?? io.env("CTXHOOK_VAULT")), global));
  const folder = global ? undefined : chooseFolder(places, vault, !!flagged);
  const target = findTarget(io.env, places, call.host ?? "claude", folder, vault);
  const wiring = planWiring(target.site, target.wiring);
  const given = option(call, "from");
  const file = given && resolve(launch, expandHome(given, home));
  const from = file && (realPath(file) ?? file);
  const made = missingFolders(wiring.changes);

  const others = readLedger(stateRoot)
    .filter((each) => each.host !== target.host || each.folder !== target.site.folder)
    .filter((each) => stat(each.folder ?? each.vault));
  const install: Install = {
    host: target.host,
    folder: target.site.folder,
    vault,
    made: [...new Set([...target.install?.made ?? [], ...made])],
  };
  // Trying ctxhook in a second vault must not turn every other folder's sessions to it.
  const former = defaultVault(stateRoot);
  const held = former && stat(former) && !needsDefault(install) && others.some(needsDefault);
  const recorded = held ? former : vault;

  confine({ read: from ? [from] : [], write: [vault, stateRoot, ...foldersOf(wiring.changes)] });
  const config = planVault(vault, from);
  const changes = [...config.changes, ...wiring.changes];
  if (!flags["dry-run"]) {
    writeLedger(stateRoot, [...others, install], recorded);
    applyChanges(changes, stateRoot);
  }
  const notes = [...config.kept, ...wiring.kept, ...target.wiring.notes];
  if (former && former !== vault) notes.push(`The default vault is ${recorded}.`);
  if (target.site.folder) {
    notes.push("For sessions in subfolders and other repositories, run init with --global.");
  }
  printSetup(call, launch, { changes, notes, steps: tryIt(target, config) }, {
    vault,
    host: target.host,
    projects: config.projects.map(({ id }) => id),
  });
}
