import { assert } from "@std/assert";
import { basename, dirname, join } from "@std/path";
import * as fc from "fast-check";
import { snapshot } from "../support/snapshot.ts";
import { copyFolder, test } from "../support/world.ts";

// Plays random lives of a vault. After each step nothing private has got out, and nothing saved is
// lost. CTXHOOK_TEST_LIVES asks for more lives than the few that are quick.

const LIVES = Number(Deno.env.get("CTXHOOK_TEST_LIVES") ?? 2);
const STEPS = 22;
const MARKS = [
  "---\nprivate: true\n---\n",
  "\ufeff---\r\nPrivate: yes\r\n---\r\n",
  "private:: true\n\n",
];
const NAMES = [
  "Zorvane",
  "Quellan",
  "Brindle",
  "Hallorand",
  "Marrowind",
  "Thistlewick",
  "Vexmoor",
  "Plimbo",
  "Dravik",
  "Oskarn",
  "Tulmere",
  "Yarrowby",
];

class Life {
  /** Each has its names so far, its path, a word that only its texts have, and whether it is private. */
  projects = [];
  saved = [];
  steps = [];
  made = 0;
  day = 0;

  constructor(world, numbers) {
    this.world = world;
    this.numbers = numbers;
    world.write({ "ctxhook.jsonc": { discover: true }, "Projects/Other.md": "# Other" });
  }

  pick(list) {
    return list[this.numbers.pop() % list.length];
  }

  freshName() {
    const n = this.made++;
    return NAMES[n % NAMES.length] + "xy".repeat(n / NAMES.length);
  }

  full(path) {
    return join(this.world.vault, path);
  }

  noteOf({ path }) {
    return path.endsWith(".md") ? path : `${path}/README.md`;
  }

  move(project, to) {
    Deno.mkdirSync(dirname(this.full(to)), { recursive: true });
    Deno.renameSync(this.full(project.path), this.full(to));
    project.path = to;
  }

  /** Saves as the user would, in a terminal. */
  async save(project, options = {}) {
    const line = `Ask about ${project.word} number ${this.steps.length}${options.cwd ? "b" : "a"}`;
    const args = ["handoff", project.path, this.pick(["--next", "--done"]), line, "--clear"];
    const { code } = await this.world.run(args, options);
    if (!code) this.saved.push({ project, line });
    return code;
  }

  actions = {
    make: () => {
      const name = this.freshName();
      const path = `Projects/${name}${this.pick(["", ".md"])}`;
      const project = {
        names: [name],
        path,
        word: `wombat${this.made}q`,
        isPrivate: this.pick([true, false]),
      };
      this.world.write({
        [this.noteOf(project)]: `${
          project.isPrivate ? this.pick(MARKS) : ""
        }# ${name}\nThe settlement is ${project.word}.\n`,
      });
      if (!path.endsWith(".md")) {
        this.world.write({ [`${path}/Lawyer.md`]: `The settlement offer is ${project.word}.\n` });
      }
      this.projects.push(project);
    },
    mark: (project) => {
      const note = this.noteOf(project);
      if (!project.isPrivate) {
        this.world.write({ [note]: this.pick(MARKS) + this.world.read(note) });
      }
      project.isPrivate = true;
    },
    rename: (project) => {
      project.names.push(this.freshName());
      this.move(project, project.path.replace(/[^/.]+(?=(?:\.md)?$)/, project.names.at(-1)));
    },
    move: (project) =>
      this.move(
        project,
        `${this.pick(["Areas", "Archive", "Projects", "Life/Quests"])}/${basename(project.path)}`,
      ),
    addFolderNote: ({ path }) => {
      if (!path.endsWith(".md")) {
        this.world.write({
          [`${path}/${this.pick([basename(path), "_context"])}.md`]: "An index.\n",
        });
      }
    },
    delete: (project) => {
      Deno.removeSync(this.full(project.path), { recursive: true });
      project.isGone = true;
      // Whoever deletes a folder deletes its handoff with it.
      if (!project.path.endsWith(".md")) {
        this.saved = this.saved.filter((each) => each.project !== project);
      }
    },
    save: (project) => this.save(project),
    nextDay: () => {
      this.world.env.CTXHOOK_NOW = new Date(Date.now() + ++this.day * 86_400_000).toISOString();
    },
    work: async (project) => {
      const session = `worker ${this.steps.length}`;
      await this.world.start("startup", { session });
      await this.world.prompt(`/ctx "${project.path}"`, { session });
      const loaded = await this.world.run(["ctx", project.path], {
        env: { CLAUDE_CODE_SESSION_ID: session },
      });
      if (loaded.code) return;
      for (const verb of ["plan", "check", "finish"]) {
        await this.world.prompt(`${verb} ${project.word}`, { session });
      }
      await this.world.hook("checkpoint", {
        hook_event_name: "SessionEnd",
        last_assistant_message: project.word,
      }, { session });
    },
    sync: async (project) => {
      if (await this.save(project)) return;
      const laptop = this.world.folder(`laptop ${this.steps.length}`);
      copyFolder(this.world.vault, laptop);
      const before = snapshot(laptop);
      await this.save(project, { cwd: laptop });
      await this.save(project);
      for (const [path, text] of Object.entries(snapshot(laptop))) {
        if (path.endsWith("/") || text === before[path]) continue;
        this.world.write({
          [
            path in before
              ? path.replace(/\.md$/, ` (conflicted copy ${this.steps.length}).md`)
              : path
          ]: text,
        });
      }
      Deno.removeSync(laptop, { recursive: true });
      await this.world.run(["handoff", project.path, "--merge"]);
      for (const path of Object.keys(snapshot(this.world.vault))) {
        if (path.includes("conflicted")) Deno.removeSync(this.full(path));
      }
    },
    spoilCaches: () => {
      const how = this.pick(["cold", "half built", "no state"]);
      for (const path of Object.keys(snapshot(this.world.folder("state")))) {
        const isCache = /\.cache$|\/index\/./.test(path);
        const goes = how === "no state" || isCache && (how === "cold" || this.pick([true, false]));
        if (goes && !path.endsWith("/")) Deno.removeSync(join(this.world.state, path));
      }
    },
  };

  async step() {
    const here = this.projects.filter(({ isGone }) => !isGone);
    const name = here.length < 2
      ? "make"
      : this.pick([...Object.keys(this.actions), "save", "save", "work"]);
    const project = this.pick(here);
    this.steps.push(`${name} ${project?.path ?? ""}`);
    await this.actions[name](project);
  }

  /** What an agent that has opened nothing can get. The first prompt meets caches as the step left them. */
  async outputs() {
    const { world } = this;
    const session = `reader ${this.steps.length}`;
    const env = { CLAUDE_CODE_SESSION_ID: session };
    const commands = [
      ["ctx"],
      ["status", "--json"],
      ["log", "--since", "1 year"],
      ["recall", "settlement offer"],
      ["recall", "--profile", "handoff"],
      ["ctx", this.pick(NAMES).slice(0, 3), "--print"],
      ["doctor"],
    ];
    return [
      await world.prompt("what did we say the settlement offer is?", { session: "running" }),
      await world.start("startup", { session }),
      await world.prompt("pick up where we left off", { session }),
      ...await Promise.all([0, 1, 2].map(() => world.run(this.pick(commands), { env }))),
    ].map(({ out, err }) => out + err).join("\n").toLowerCase();
  }

  async check() {
    const story = `after: ${this.steps.join("; ")}`;
    const said = await this.outputs();
    for (const { names, word } of this.projects.filter(({ isPrivate }) => isPrivate)) {
      const leaked = said.match(
        new RegExp(`.{0,100}(?:${word}|\\b(?:${names.join("|")})\\b).{0,100}`, "i"),
      );
      assert(!leaked, `Got out: ${leaked}\n${story}`);
    }
    const kept = Object.values(snapshot(this.world.vault)).join();
    for (const { line } of this.saved) assert(kept.includes(line), `Lost: ${line}\n${story}`);
  }
}

for (let seed = 1; seed <= LIVES; seed++) {
  test(`life ${seed} of a vault leaks nothing and loses nothing`, async (world) => {
    const life = new Life(world, await fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 1000 }));
    for (let n = 0; n < STEPS; n++) {
      await life.step();
      await life.check();
    }
    assert(life.projects.length > 1);
  });
}
