import { parseArgs } from "@std/cli/parse-args";
import { DELIMITER, join, resolve } from "@std/path";
import { quote, shellLine } from "../lib/hosts/shell_line.ts";
import { reason } from "../lib/platform/failure.ts";
import { remove, stat } from "../lib/platform/files.ts";
import { expandHome } from "../lib/platform/paths.ts";
import { homeFolder } from "../lib/platform/places.ts";
import { runtimeFlags } from "../lib/platform/sandbox.ts";
import { writeDurably } from "../lib/platform/write.ts";
import { bundle } from "./bundle.ts";

const WINDOWS = Deno.build.os === "windows";

/** Each variable spares the runtime a look at the disk or the network as it starts. */
const QUICK_START = ["DENO_NO_UPDATE_CHECK=1", "DENO_NO_PACKAGE_JSON=1"];

function launcherText(launcher: string, words: string[]): string {
  // Deno obeys NODE_OPTIONS, and a `--require` there that is meant for Node would stop it.
  // Hooks cannot run a .cmd without a shell, so on Windows `init` wires the runtime itself.
  if (WINDOWS) {
    const line = words.map((word) => `"${word.replace(/\\$/, "\\\\").replaceAll("%", "%%")}"`);
    return `@echo off\r\nsetlocal\r\nset NODE_OPTIONS=\r\n${line.join(" ")} %*\r\n`;
  }
  const variables = [`CTXHOOK_LAUNCHER=${quote(launcher)}`, ...QUICK_START].join(" ");
  return `#!/bin/sh\nunset NODE_OPTIONS\nexport ${variables}\nexec ${shellLine(words)} "$@"\n`;
}

/** Puts the bundle and a copy of this Deno under the prefix, so that the checkout can go. */
async function install(prefix: string): Promise<string> {
  const lib = join(prefix, "lib", "ctxhook");
  const deno = WINDOWS ? "deno.exe" : "deno";
  // Hooks may be running from the old copy, so the new one is swapped in only when it is whole.
  const [fresh, old] = [`${lib}.new`, `${lib}.old`];
  [fresh, old].forEach(remove);
  Deno.mkdirSync(fresh, { recursive: true });
  await bundle(fresh);
  Deno.copyFileSync(Deno.execPath(), join(fresh, deno));
  if (stat(lib)) Deno.renameSync(lib, old);
  Deno.renameSync(fresh, lib);
  remove(old);

  const launcher = join(prefix, "bin", WINDOWS ? "ctxhook.cmd" : "ctxhook");
  const words = [join(lib, deno), "run", ...runtimeFlags(Deno.build.os), join(lib, "ctxhook.js")];
  Deno.mkdirSync(join(prefix, "bin"), { recursive: true });
  writeDurably(launcher, launcherText(launcher, words), 0o755);
  if (!WINDOWS) Deno.chmodSync(launcher, 0o755);
  return launcher;
}

try {
  const { _: extra, prefix = "~/.local", ...unknown } = parseArgs(Deno.args, {
    string: ["prefix"],
  });
  if (!prefix || extra.length || Object.keys(unknown).length) {
    throw new Error("the only flag is --prefix DIR");
  }
  // A task runs in the checkout, wherever it was typed.
  const typedIn = Deno.env.get("INIT_CWD") ?? ".";
  const folder = resolve(typedIn, expandHome(String(prefix), homeFolder(Deno.env.get)));
  console.log(`Installed ${await install(folder)}`);
  const bin = join(folder, "bin");
  if (!Deno.env.get("PATH")?.split(DELIMITER).includes(bin)) {
    console.log(`Add ${bin} to your PATH.`);
  }
  console.log("Next: run `ctxhook init` in your vault.");
} catch (error) {
  console.error(`Cannot install ctxhook: ${reason(error)}.`);
  Deno.exit(1);
}
