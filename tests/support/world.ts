import { assertEquals } from "@std/assert";
import { dirname, fromFileUrl, join, resolve } from "@std/path";
import { runtimeFlags } from "../../lib/platform/sandbox.ts";

export const ROOT = fromFileUrl(new URL("../..", import.meta.url));
export const FIXTURES = join(ROOT, "tests", "fixtures");
export const WINDOWS = Deno.build.os === "windows";

const binary = Deno.env.get("CTXHOOK_TEST_BIN");
const bundle = join(ROOT, "dist", "ctxhook.js");

/** The program under test: the compiled binary if one is named, else the bundle on this Deno. */
export const PROGRAM = binary
  ? [resolve(ROOT, binary) + (WINDOWS ? ".exe" : "")]
  : [Deno.execPath(), "run", ...runtimeFlags(Deno.build.os), bundle];

export function copyFolder(from, to) {
  Deno.mkdirSync(to, { recursive: true });
  for (const { name, isDirectory } of Deno.readDirSync(from)) {
    if (isDirectory) copyFolder(join(from, name), join(to, name));
    else Deno.writeFileSync(join(to, name), Deno.readFileSync(join(from, name)));
  }
}

/** A captured payload, such as "claude/stop", with some fields replaced. */
export function payload(name, changes = {}) {
  return {
    ...JSON.parse(Deno.readTextFileSync(join(FIXTURES, "payloads", `${name}.json`))),
    ...changes,
  };
}

/** A scratch home, state folder and vault. Nothing is inherited but PATH. */
export class World {
  root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "ctxhook-test-" }));
  home = join(this.root, "home");
  state = join(this.root, "state");
  vault = join(this.root, "my vault");
  env = {
    HOME: this.home,
    USERPROFILE: this.home,
    CTXHOOK_STATE_DIR: this.state,
    // All worlds share the code cache, since filling it takes longer than most tests.
    DENO_DIR: join(ROOT, "dist", "deno"),
    DENO_NO_UPDATE_CHECK: "1",
    // The shim is a hard link to the running Deno, which Windows would refuse to delete.
    DENO_DISABLE_NODE_SHIM: "1",
    PATH: Deno.env.get("PATH"),
    TZ: "UTC",
    // No hook meets its deadline, unless the test is about that.
    CTXHOOK_SLOWNESS: "20",
    // Without PATHEXT, Windows finds no git.exe for "git".
    ...WINDOWS ? { SYSTEMROOT: Deno.env.get("SYSTEMROOT"), PATHEXT: Deno.env.get("PATHEXT") } : {},
  };

  constructor() {
    Deno.mkdirSync(this.home);
    Deno.mkdirSync(this.vault);
  }

  /** Fills the vault with the thirty-project fixture. */
  withProjects() {
    copyFolder(join(FIXTURES, "routing", "vault"), this.vault);
    return this;
  }

  /** Writes files, by paths from the vault or absolute ones. Objects are written as JSON. */
  write(files) {
    for (const [path, content] of Object.entries(files)) {
      const file = resolve(this.vault, path);
      Deno.mkdirSync(dirname(file), { recursive: true });
      if (content instanceof Uint8Array) Deno.writeFileSync(file, content);
      else {Deno.writeTextFileSync(
          file,
          typeof content === "string" ? content : JSON.stringify(content, null, 2),
        );}
    }
    return this;
  }

  read(path) {
    return Deno.readTextFileSync(resolve(this.vault, path));
  }

  /** Makes a folder beside the vault. */
  folder(name) {
    const path = join(this.root, name);
    Deno.mkdirSync(path, { recursive: true });
    return path;
  }

  git(cwd, ...args) {
    const identity = [
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
      "-c",
      "init.defaultBranch=main",
    ];
    const options = { args: [...identity, ...args], cwd, env: this.env, clearEnv: true };
    const { code, stdout, stderr } = new Deno.Command("git", options).outputSync();
    assertEquals(code, 0, new TextDecoder().decode(stderr));
    return new TextDecoder().decode(stdout).trim();
  }

  /** Starts ctxhook with all three streams piped. A variable set to undefined is left out. */
  spawn(args, { cwd = this.vault, env = {} } = {}) {
    return new Deno.Command(PROGRAM[0], {
      args: [...PROGRAM.slice(1), ...args],
      cwd,
      env: Object.fromEntries(
        Object.entries({ ...this.env, ...env }).filter(([, value]) => value !== undefined),
      ),
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  }

  /** Runs ctxhook to its end. `stdin` is text, or an object to send as JSON. */
  async run(args, { stdin = "", keepOpen = false, ...options } = {}) {
    const child = this.spawn(args, options);
    const writer = child.stdin.getWriter();
    const text = typeof stdin === "string" ? stdin : JSON.stringify(stdin);
    // ctxhook may exit before it has read everything.
    const sent = writer.write(new TextEncoder().encode(text))
      .then(() => keepOpen || writer.close()).catch(() => {});
    const { code, stdout, stderr } = await child.output();
    await sent;
    await writer.close().catch(() => {});
    return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
  }

  /** Runs a hook, which must exit 0, and unwraps its envelope. `session: null` sends no id. */
  async hook(name, fields, { session = "s1", args = [], ...options } = {}) {
    const stdin = { session_id: session ?? undefined, cwd: options.cwd ?? this.vault, ...fields };
    const result = await this.run([name, ...args], { ...options, stdin });
    assertEquals(result.code, 0, result.err);
    const reply = result.out ? JSON.parse(result.out) : {};
    return {
      ...result,
      context: reply.hookSpecificOutput?.additionalContext ?? "",
      notice: reply.systemMessage ?? "",
    };
  }

  prompt(prompt, options) {
    return this.hook("prompt", { hook_event_name: "UserPromptSubmit", prompt }, options);
  }

  start(source = "startup", options) {
    return this.hook("session-start", { hook_event_name: "SessionStart", source }, options);
  }
}

/** A test with a world of its own. `options` go to `Deno.test`. */
export function test(name, body, options = {}) {
  Deno.test({
    name,
    ...options,
    async fn(context) {
      const world = new World();
      try {
        await body(world, context);
      } finally {
        Deno.removeSync(world.root, { recursive: true });
      }
    },
  });
}
