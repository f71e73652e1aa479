/** "Template" in the common languages, as a pattern for text in lower case and NFC. */
export const TEMPLATE_WORD = "templates?|templater|vorlagen?|plantillas?|sjablonen|szablony?|" +
  "şablonlar|шаблоны?|шаблони|模板|模版|範本|テンプレート|テンプレ|템플릿";

const ARCHIVE_WORD = "archive[sd]?|archivées?|archivés?|archiv|archiviert|archivo|archivados?|" +
  "arquivo|arquivados?|archivio|archief|archiwum|arkiv|arşiv|arsip|lưu trữ|архивы?|архів|" +
  "已?归档|已?歸檔|存档|封存|アーカイブ|아카이브|보관함";

/** These also mean "models" or "files", so they count only after a number or a sign. */
const AMBIGUOUS_WORD = "modèles?|modeles|modelos|modelli|archivos|arquivos";

/** As people name them: `Templates`, `_archive`, `4 - Archives`, `zz_templates`, `Archive 2024`. */
const SET_ASIDE = new RegExp(
  `^(?:[^a-z]{0,12}(?:[a-z]{1,2}[^a-z]{1,3})?(?:note |obsidian )?(?:${TEMPLATE_WORD}|${ARCHIVE_WORD})` +
    `|[^a-z]{1,12}(?:${AMBIGUOUS_WORD}))[^a-z\u00e0-\u1fff\u3040-\ud7af]{0,12}$`,
);

/** Whether a folder holds templates or an archive. Discovery, `loadChildren` and `recall` ask. */
export function isSetAside(folder: string): boolean {
  return SET_ASIDE.test(folder.slice(folder.lastIndexOf("/") + 1).normalize().toLowerCase());
}
