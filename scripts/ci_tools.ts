import { DELIMITER, join } from "@std/path";
import { stat } from "../lib/platform/files.ts";
import { condaPackage } from "./cache.ts";

// Installs the checks' programs that this machine lacks, and prints their folders as a PATH.
const folders = Deno.env.get("PATH")?.split(DELIMITER) ?? [];
const added: string[] = [];
for (const name of ["actionlint", "shellcheck", "tmux"]) {
  if (!folders.some((folder) => stat(join(folder, name)))) added.push(await condaPackage(name));
}
console.log(added.join(DELIMITER));
