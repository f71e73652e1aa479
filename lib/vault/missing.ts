import { basename, dirname, join } from "@std/path";
import type { Problem } from "../platform/failure.ts";
import { attempt, realPath, stat } from "../platform/files.ts";
import { isInside } from "../platform/paths.ts";

/**
 * Why a path in the vault cannot be read although it is not simply absent: iCloud has evicted it,
 * or a link on the way leads out of the vault. Nothing may be saved in the place of such a path.
 */
export function whyMissing(vault: string, path: string): Problem | undefined {
  const parts = path.split("/");
  for (let depth = 1; depth <= parts.length; depth++) {
    const part = parts.slice(0, depth).join("/");
    const full = join(vault, part);
    const info = attempt(() => Deno.lstatSync(full));
    if (!info) {
      if (!stat(join(dirname(full), `.${basename(full)}.icloud`))) return undefined;
      return {
        code: "evicted",
        message: `Cannot read ${part}: iCloud has removed it from this disk.`,
        fix: 'Choose "Keep Downloaded" for the vault in Finder.',
      };
    }
    if (info.isSymlink && !isInside(vault, realPath(full) ?? "")) {
      return {
        code: "linked-out",
        message: `Cannot read ${part}: it is a link that leads out of the vault.`,
        fix: "Move it into the vault, and link to it from the other place.",
      };
    }
  }
}
