import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join, toFileUrl } from "@std/path";
import { NO_IMPORTS, runtimeFlags } from "../../lib/platform/sandbox.ts";
import { compileOffline } from "../../scripts/build.ts";
import { bundleNames } from "../../scripts/bundle.ts";
import { ROOT, test, WINDOWS } from "../support/world.ts";

test("no path in a config brings in a file from outside the vault", async (world) => {
  const outside = world.folder("outside");
  world.write({
    "../outside/secret.md": "SECRET",
    "../outside/_context.md": "SECRET",
    ".env.md": "SECRET",
    ".ssh/key.txt": "SECRET",
    "keys.pem": "SECRET",
    "other.pem": "SECRET",
    "P/_context.md": "public",
    "ctxhook.jsonc": [{
      id: "okapi",
      loadChildren: true,
      context: [
        "../outside/secret.md",
        "P/../../outside/secret.md",
        "..\\outside\\secret.md",
        join(outside, "secret.md"),
        "link.md",
        "P/door/secret.md",
        "dot.md",
        "key.md",
        ".env.md",
        ".ssh/key.txt",
        "keys.pem",
        "P/_context.md",
      ],
    }, { id: "tamo", folder: "P/door", loadChildren: true }],
  });
  Deno.symlinkSync(join(outside, "secret.md"), join(world.vault, "link.md"));
  Deno.symlinkSync(join(outside, "secret.md"), join(world.vault, "P/_last-session.md"));
  Deno.symlinkSync(outside, join(world.vault, "P/door"));
  Deno.symlinkSync("other.pem", join(world.vault, "key.md"));
  Deno.symlinkSync(".env.md", join(world.vault, "dot.md"));
  const { out, context, notice } = await world.prompt("okapi and tamo");
  assert(!out.includes("SECRET"));
  assertStringIncludes(context, "public");
  assertStringIncludes(context, "  - keys.pem");
  assertStringIncludes(notice, "outside its folder");
}, { ignore: WINDOWS });

test("a vault reached through a symlink works, and the disk's root is refused", async (world) => {
  const link = join(world.withProjects().root, "link");
  Deno.symlinkSync(world.vault, link);
  assertStringIncludes((await world.prompt("devx", { cwd: link })).context, "Buildkite");
  assertStringIncludes((await world.run(["ctx", "--vault", "/"])).err, "whole disk");
}, { ignore: WINDOWS });

// The real prompt hook runs, and then its own process tries what the sandbox must deny.
const probe = (world, port) => `
import { run as prompt } from "${toFileUrl(join(ROOT, "dist/prompt.js"))}";
import { processIo } from "${toFileUrl(join(ROOT, "lib/platform/io.ts"))}";
const [vault, outside] = ${JSON.stringify([world.vault, join(world.root, "outside")])};
await prompt({ io: { ...processIo(), out() {} }, command: "prompt", operands: [], flags: {} });
const tries = {
  readVault: () => Deno.readTextFile(vault + "/ctxhook.jsonc"),
  readOutside: () => Deno.readTextFile(outside + "/secret.md"),
  readByDots: () => Deno.readTextFile(vault + "/../outside/secret.md"),
  askAgain: () => (Deno.permissions.requestSync({ name: "read", path: outside }), Deno.readTextFile(outside + "/secret.md")),
  writeVault: () => Deno.writeTextFile(vault + "/new.md", ""),
  writeOutside: () => Deno.writeTextFile(outside + "/new.md", ""),
  network: () => Deno.connect({ hostname: "127.0.0.1", port: ${port} }),
  git: () => new Deno.Command("git", { args: ["--version"], clearEnv: true }).output(),
  variable: () => Deno.env.get("TZ"),
};
const results = {};
for (const name in tries) {
  try { await tries[name](); results[name] = "allowed"; }
  catch (error) { results[name] = /PermissionDenied|NotCapable/.test(error.name) ? "denied" : error.name; }
}
console.log(JSON.stringify(results));
Deno.exit(0);`;

test("the runtime itself denies other reads, writes, programs and the network", async (world) => {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  try {
    world.withProjects().write({
      "../outside/secret.md": "SECRET",
      "../probe.js": probe(world, listener.addr.port),
    });
    const program = world.folder("program");
    const source = join(world.root, "probe.js");
    const [bundled, binary] = [join(program, "bundled.js"), join(program, "probe")];
    const args = [
      "bundle",
      "-q",
      "--platform=browser",
      "-c",
      join(ROOT, "deno.json"),
      "-o",
      bundled,
      source,
    ];
    for (const name of bundleNames()) {
      Deno.copyFileSync(join(ROOT, "dist", name), join(program, name));
    }
    assert(new Deno.Command(Deno.execPath(), { args }).outputSync().success);
    // The release's runners have no offline compiler, and probe the Deno that built their binary.
    const offline = Deno.env.get("CTXHOOK_TEST_BIN") && !Deno.env.get("CTXHOOK_TEST_RELEASE");
    if (offline) await compileOffline(bundled, binary);
    const [command, ...flags] = offline
      ? [binary]
      : [Deno.execPath(), "run", ...runtimeFlags(Deno.build.os), bundled];
    const child = new Deno.Command(command, {
      args: flags,
      cwd: world.vault,
      env: world.env,
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
    }).spawn();
    await ReadableStream.from([new TextEncoder().encode("{}")]).pipeTo(child.stdin);
    const { readVault, ...rest } = JSON.parse(
      new TextDecoder().decode((await child.output()).stdout),
    );
    assertEquals(readVault, "allowed");
    assertEquals(Object.entries(rest).filter(([, result]) => result !== "denied"), []);
  } finally {
    listener.close();
  }
});

test("the runtime's default right to import code from public hosts is gone", async (world) => {
  let requests = 0;
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
    requests++;
    return new Response("", { headers: { "content-type": "text/javascript" } });
  });
  const host = `127.0.0.1:${server.addr.port}`;
  // The query sends nothing. The only import that is tried is from loopback.
  world.write({
    "probe.js": `await import(Deno.args[0]).catch(() => {});
      console.log(Deno.permissions.querySync({ name: "import", host: "jsr.io:443" }).state);`,
  });
  const probe = async (flags) => {
    const args = ["run", ...flags, "probe.js", `http://${host}/a.js`];
    const options = { args, cwd: world.vault, env: world.env, clearEnv: true };
    const { stdout } = await new Deno.Command(Deno.execPath(), options).output();
    return [new TextDecoder().decode(stdout).trim(), requests];
  };
  try {
    const [flags, grant] = [runtimeFlags(Deno.build.os), `--allow-import=${host}`];
    assertEquals(await probe(flags), ["denied", 0]);
    assertEquals(await probe(flags.with(flags.indexOf(NO_IMPORTS[1]), grant)), ["denied", 0]);
    // Without the flags, the same probe finds both.
    assertEquals(await probe([]), ["granted", 0]);
    assertEquals((await probe([grant]))[1], 1);
  } finally {
    await server.shutdown();
  }
});
