import { join } from "@std/path";

/** Every file's text and every folder below `root`, to compare before and after. */
export function snapshot(root, folder = "") {
  const found = {};
  for (const { name, isDirectory } of Deno.readDirSync(join(root, folder))) {
    const path = folder + name;
    if (isDirectory) Object.assign(found, { [`${path}/`]: "" }, snapshot(root, `${path}/`));
    else found[path] = Deno.readTextFileSync(join(root, path));
  }
  return found;
}
