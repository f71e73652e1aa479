import { assert } from "@std/assert";
import { join } from "@std/path";
import { CLIENTS } from "../../scripts/clients.ts";
import { Client } from "./client.ts";

export const EXEC = ["exec", "--skip-git-repo-check", "--sandbox", "workspace-write"];

/** The hooks as Codex lists them for the user's review. */
async function listHooks(codex) {
  const server = codex.spawn(["app-server"], { stdin: "piped" });
  const writer = server.stdin.getWriter();
  const calls = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [codex.world.vault] } },
  ];
  await writer.write(
    new TextEncoder().encode(calls.map((call) => `${JSON.stringify(call)}\n`).join("")),
  );
  let text = "";
  for await (const chunk of server.stdout.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    const line = text.match(/^\{"id":2,.*\n/m)?.[0];
    if (!line) continue;
    await writer.close();
    await server.status;
    return JSON.parse(line).result.data[0].hooks;
  }
}

/** Codex once its user has approved the hooks. `more` is added to the config. */
export async function approvedCodex(world, model, more = "") {
  const file = join(world.home, ".codex", "config.toml");
  const config = `model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
analytics = { enabled = false }
features = { plugins = false, apps = false, daemon_auto_start = false }
[model_providers.mock]
name = "mock"
base_url = "${model.url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
[projects.${JSON.stringify(world.vault)}]
trust_level = "trusted"
[sandbox_workspace_write]
exclude_slash_tmp = true
${more}
`;
  world.write({ [file]: config });
  const codex = new Client(world, model, await CLIENTS.codex(), { MOCK_KEY: "dummy" });
  const hooks = await listHooks(codex);
  assert(hooks.length && hooks.every(({ trustStatus }) => trustStatus === "untrusted"));
  const trust = hooks.map(({ key, currentHash }) =>
    `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`
  );
  world.write({ [file]: config + trust.join("") });
  return codex;
}
