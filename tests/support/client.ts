import { assertEquals } from "@std/assert";
import { dirname } from "@std/path";
import { copyExample } from "../../scripts/example.ts";
import { MockModel } from "./mock_model.ts";
import { test } from "./world.ts";

/** How two of the example's notes begin. The brief's snippets have no headings, so do not match. */
export const NEWSLETTER = "# Newsletter (Dev Notes)\n\nWeekly, 2,140 subscribers";
export const BLOG = "# Blog\n\nA static site built with Eleventy";

export function times(text, part) {
  return text.split(part).length - 1;
}

export async function until(what, condition, seconds = 60) {
  for (const end = Date.now() + seconds * 1000; !await condition();) {
    if (Date.now() > end) throw new Error(`Gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/** A real host in a scratch home, with no variable but those given here. */
export class Client {
  constructor(world, model, words, env) {
    Object.assign(this, { world, model, words });
    this.env = {
      ...world.env,
      PATH: `${dirname(words[0])}:/usr/bin:/bin`,
      TMPDIR: world.folder("tmp"),
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      ...env,
    };
  }

  /** Installs these entries of `CLIENTS`, and lets the host find them. */
  async addToPath(...programs) {
    for (const program of programs) this.env.PATH += `:${dirname((await program())[0])}`;
  }

  spawn(args, { cwd = this.world.vault, stdin = "null" } = {}) {
    return new Deno.Command(this.words[0], {
      args: [...this.words.slice(1), ...args],
      ...{ cwd, env: this.env, clearEnv: true, stdin, stdout: "piped", stderr: "piped" },
      signal: AbortSignal.timeout(240_000),
    }).spawn();
  }

  /** Runs the host to its end, which must be a good one, and returns what it printed. */
  async run(args, options) {
    const { code, stdout, stderr } = await this.spawn(args, options).output();
    const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
    assertEquals(code, 0, `${args.join(" ")}\n${out}\n${err}`);
    return out;
  }

  /** Runs the host and returns the requests that it made of the model. */
  requests(args, options) {
    return this.model.during(() => this.run(args, options));
  }
}

/** Runs `ctxhook init`, which must succeed, and returns its JSON report. */
export async function init(world, ...args) {
  const { code, out, err } = await world.run(["init", "--json", ...args]);
  assertEquals(code, 0, err);
  return JSON.parse(out);
}

/** A test with the example vault and a mock model. */
export function clientTest(name, body) {
  test(name, async (world, context) => {
    // A host may keep variables from its hooks, so the state lies where it does by default.
    delete world.env.CTXHOOK_STATE_DIR;
    copyExample(world.vault);
    const model = new MockModel();
    try {
      await body(world, model, context);
    } finally {
      await model.close();
    }
  }, { sanitizeOps: false, sanitizeResources: false });
}
