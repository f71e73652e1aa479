import { type Invocation, option } from "../call/invocation.ts";
import { refuseInChat } from "../call/open.ts";
import { HOST_NAMES } from "../hosts/list.ts";
import { attempt } from "../platform/files.ts";
import { findPlaces } from "../platform/places.ts";
import { confine } from "../platform/sandbox.ts";
import { applyChanges, type Change } from "../setup/change.ts";
import { defaultVault, readInstalls, writeInstalls } from "../setup/installs.ts";
import { foldersOf, planUnwiring } from "../setup/plan_wiring.ts";
import { targetsAround } from "../setup/site.ts";
import { printSetup } from "./setup_report.ts";

export async function run(call: Invocation): Promise<void> {
  refuseInChat(call);
  const { io, flags } = call;
  const vault = option(call, "vault");
  const found = findPlaces(io.env, io.cwd(), vault);
  // `init --vault` wires the vault from anywhere, so the same flag undoes it.
  const places = vault ? { ...found, outside: false } : found;
  const { stateRoot } = places;
  const targets = targetsAround(io.env, places, call.host ? [call.host] : HOST_NAMES)
    .filter(({ site }) => !flags.global || !site.folder);
  const changes: Change[] = [];
  const [notes, steps]: [string[], string[]] = [[], []];
  for (const { site, wiring } of targets) {
    const plan = planUnwiring(site, wiring, changes);
    changes.push(...plan.changes);
    notes.push(...plan.kept);
    if (plan.changes.length) steps.push(...wiring.undo);
  }
  const made = targets.flatMap(({ install }) => install?.made ?? []).sort().reverse();
  const installs = readInstalls(stateRoot);
  const left = installs.filter(({ host, folder }) =>
    !targets.some((target) => target.host === host && target.site.folder === folder)
  );
  confine({ read: [], write: [stateRoot, ...foldersOf(changes), ...made] });
  if (!flags["dry-run"]) {
    await applyChanges(changes, stateRoot);
    // Only an empty folder can be removed this way, so one that the user has filled stays.
    for (const folder of made) attempt(() => Deno.removeSync(folder));
    if (left.length < installs.length) {
      writeInstalls(stateRoot, left, left.length ? defaultVault(stateRoot) : undefined);
    }
  }
  for (const { host, folder } of left) {
    notes.push(`Still wired: ${host}, in ${folder ?? "your user settings"}.`);
  }
  if (changes.length) {
    notes.push(`Your notes and config stay. So do the backups and logs in ${stateRoot}.`);
  }
  printSetup(call, places.launch, { changes, notes, steps });
}
