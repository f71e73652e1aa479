import { join } from "@std/path";
import { listFolder } from "../lib/platform/files.ts";
import { ROOT } from "./run.ts";

/** Only the tests use these. */
const NOT_BUNDLED = ["fast-check", "pure-rand"];

interface Package {
  name: string;
  version: string;
  localPath: string;
}

/** The notices that Deno and the bundled libraries ask to go with every copy. */
export function notices(): string {
  const args = ["info", "--json", "main.ts"];
  const { stdout } = new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).outputSync();
  const packages: Package[] = Object.values(
    JSON.parse(new TextDecoder().decode(stdout)).npmPackages,
  );
  const deno = Deno.readTextFileSync(join(ROOT, "scripts", "deno_licence.txt"));
  const libraries = packages.filter(({ name }) =>
    !NOT_BUNDLED.includes(name) && name !== "deno-std"
  )
    .map(({ name, version, localPath }) => {
      const files = listFolder(localPath).filter((file) =>
        file.isFile && /^(?:licen[cs]e|copyright)/i.test(file.name)
      );
      if (!files.length) throw new Error(`${name} has no licence file.`);
      return [
        `${name} ${version}`,
        ...files.map((file) => Deno.readTextFileSync(join(localPath, file.name))),
      ];
    });
  return [["Deno and its standard library", deno], ...libraries]
    .map(([title, ...texts]) => `==== ${title} ====\n\n${texts.join("\n")}\n`).join("\n");
}
