/** As people name them: `Templates`, `_archive`, `4 - Archives`, `zz_templates`, `Archive 2024`. */
const SET_ASIDE =
  /(?:^|\/)[^a-z/]{0,12}(?:[a-z]{1,2}[^a-z/]{1,3})?(?:(?:note |obsidian )?templates?|templater|archive[sd]?)[^a-z/]{0,12}$/i;

/** Whether a folder holds templates or an archive. Discovery, `loadChildren` and `recall` ask. */
export function isSetAside(folder: string): boolean {
  return SET_ASIDE.test(folder);
}
