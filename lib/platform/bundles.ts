/** The folder of the program's own files. The sandbox must leave it readable. */
export const PROGRAM_FOLDER: string = import.meta.dirname!;

/**
 * Loads one of the bundles that `deno.json` lists. Deno reads every file that a literal `import()`
 * names before it runs anything, which would cost each hook several milliseconds.
 */
export function loadBundle<Exports>(url: string): Promise<Exports> {
  return import(url);
}
