import type { Deadline } from "../platform/deadline.ts";
import { Failure } from "../platform/failure.ts";
import { attempt } from "../platform/files.ts";

export const MAX_NOTES = 200_000;

export interface Walk {
  /** The Markdown files, from the vault, with forward slashes; shallower ones first. */
  paths: string[];
  /** False if the deadline passed before every folder was listed. */
  complete: boolean;
}

/**
 * Lists the notes below the real folder `vault`, without dot-files, `node_modules` or the folders
 * that `skip` names. No symlink is followed: what one leads to inside the vault is found anyway.
 * Throws past `limit` notes.
 */
export function walkNotes(
  vault: string,
  deadline: Deadline,
  skip?: (folder: string) => boolean,
  limit: number = MAX_NOTES,
): Walk {
  const paths: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    if (deadline() <= 0) return { paths, complete: false };
    // A folder that cannot be read has no notes.
    attempt(() => {
      for (const { name, isFile, isDirectory } of Deno.readDirSync(`${vault}/${folder}`)) {
        if (name[0] === ".") continue;
        if (isFile) {
          if (name.endsWith(".md") || name.slice(-3).toLowerCase() === ".md") {
            paths.push(folder + name);
          }
        } else if (isDirectory && name !== "node_modules" && !skip?.(folder + name)) {
          folders.push(`${folder}${name}/`);
        }
      }
    });
    if (paths.length > limit) {
      throw new Failure(
        `Cannot read the vault ${vault}: it is over the limit of ${limit} notes. ` +
          "Use a smaller folder as the vault, or list folders under recall.exclude.",
      );
    }
  }
  return { paths, complete: true };
}
