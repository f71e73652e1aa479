// Usage: with_clients.ts CLIENT,... DENO-ARGUMENT...
// Installs the clients, then runs Deno where they can reach nothing but a mock on loopback.
import { attempt } from "../lib/platform/files.ts";
import { CLIENTS } from "./clients.ts";
import { run } from "./run.ts";

const [names, ...args] = Deno.args;
for (const name of names!.split(",")) await CLIENTS[name as keyof typeof CLIENTS]();
await run(Deno.execPath(), ["install", "--quiet", "--frozen"]);

const isolate = [
  ...["--net", ...Deno.uid() === 0 ? [] : ["--map-root-user"]],
  ...["sh", "-c", 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"', "sh"],
];
const isolated = attempt(() =>
  new Deno.Command("unshare", { args: [...isolate, "true"] }).outputSync().success
);
if (!isolated) console.error("No network namespace is available, so the clients are not isolated.");
const command = isolated
  ? new Deno.Command("unshare", { args: [...isolate, Deno.execPath(), ...args] })
  : new Deno.Command(Deno.execPath(), { args });
Deno.exit((await command.spawn().status).code);
