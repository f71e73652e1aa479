// What can be checked of Windows on Linux: PowerShell's own parser, and the install script.
import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { shellLine } from "../../lib/hosts/shell_line.ts";
import { CLIENTS } from "../../scripts/clients.ts";
import { powerShellHandoff } from "../support/claude.ts";
import { Client, init } from "../support/client.ts";
import { ROOT, test } from "../support/world.ts";

async function powerShell(world) {
  return new Client(world, undefined, [...await CLIENTS.pwsh(), "-NoProfile"], {
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
  });
}

test("a command made for Windows runs alike in bash and in PowerShell", async (world) => {
  const pwsh = await powerShell(world);
  const bash = new Client(world, undefined, ["/bin/bash"]);
  for (const folder of ["Program Files (x86)", "O'Brien & Søn", "pay$day"]) {
    const program = join(world.folder(folder), "ctxhook.exe");
    Deno.writeTextFileSync(program, '#!/bin/sh\nprintf "<%s>" "$@"', { mode: 0o755 });
    const line = shellLine([program.replaceAll("/", "\\"), "prompt", "--read=A:\\,B:\\"], true);
    assertEquals(await bash.run(["-c", line]), "<prompt><--read=A:\\,B:\\>");
    assertEquals((await pwsh.run(["-Command", line])).trim(), "<prompt><--read=A:\\,B:\\>");
  }
}, { sanitizeOps: false });

test("install.ps1 installs an archive, and refuses it with one byte changed", async (world) => {
  const pwsh = await powerShell(world);
  const release = world.folder("release");
  const name = "ctxhook-x86_64-pc-windows-msvc.zip";
  world.write({ "ctxhook.exe": "the program" });
  await pwsh.run([
    "-Command",
    `Compress-Archive ctxhook.exe ${release}/${name}; cd ${release}; sha256sum ${name} > ${name}.sha256`,
  ]);
  const install = (prefix) =>
    pwsh.run(["-File", join(ROOT, "scripts/install.ps1"), "-From", release, "-Prefix", prefix]);
  await install("my prefix");
  assertStringIncludes(await install("my prefix"), "Installed");
  assertEquals(world.read("my prefix/bin/ctxhook.exe"), "the program");

  const bytes = Deno.readFileSync(join(release, name));
  bytes[10] ^= 1;
  Deno.writeFileSync(join(release, name), bytes);
  await assertRejects(() => install("other"), Error, "SHA-256");
  await assertRejects(() => Deno.stat(join(world.vault, "other")));
}, { sanitizeOps: false });

test("the skills' commands run in bash and in PowerShell, with any letters", async (world) => {
  world.write({
    "Café/_context.md": "# Café\nCrème brûlée in 東京.\n",
    "ctxhook.jsonc": [{ id: "cafe", name: "Café Zoë", context: ["Café/_context.md"] }],
  });
  await init(world);
  const skill = (name) => world.read(`.claude/skills/${name}/SKILL.md`);
  const load = skill("ctx").match(/```!\n(.*)/)[1];
  const search = skill("recall").match(/`(.*? recall 'QUERY')`/)[1].replace("QUERY", "brûlée");
  const [pwsh, bash] = [await powerShell(world), new Client(world, undefined, ["/bin/bash"])];
  const saves = [
    skill("handoff").match(/```sh\n([^]*?)\n```/)[1].replace("PROJECT --resolve ID", "cafe")
      .replace("A result", () => "Zoë's $5 抹茶 0"),
    // Windows PowerShell 5.1 starts with this encoding.
    "$OutputEncoding = [Text.Encoding]::ASCII\n" +
    powerShellHandoff("Zoë's $5 抹茶 1", "cafe"),
  ];
  await world.prompt("/ctx Café Zoë");
  for (const [index, shell] of [bash, pwsh].entries()) {
    shell.env.CLAUDE_CODE_SESSION_ID = "s1";
    for (const command of [load, search]) {
      assertStringIncludes(await shell.run(["-c", command]), "Crème brûlée in 東京");
    }
    await shell.run(["-c", saves[index]]);
    assertStringIncludes(world.read("Café/_last-session.md"), `Zoë's $5 抹茶 ${index}`);
  }
}, { sanitizeOps: false });
