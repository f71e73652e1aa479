/** "Template" in the common languages, as a pattern for text in lower case and NFC. */
export const TEMPLATE_WORD = "templates?|templater|vorlagen?|plantillas?|sjablonen|szablony?|" +
  "şablonlar|шаблоны?|шаблони|模板|模版|範本|テンプレート|テンプレ|템플릿";

// What people call the folders and notes that discovery looks for, in the common languages.
// Every pattern here is for a `plainName`.

/** A name in lower case, without its numbering, emoji and punctuation. */
export function plainName(name: string): string {
  // Unicode classes are slow to compile, and most names need none.
  const notWord = /^[ -~]*$/.test(name) ? /[^a-z\d]+/g : /(?:[^\p{L}\p{M}\p{N}]|\ufe0f|\u20e3)+/gu;
  return name.normalize().toLowerCase().replace(notWord, " ").trim()
    .replace(/^(?:(?:[a-z]?\d+|[a-z]|zz) )+(?=\S*[^\d ])|^\d{1,3}(?=[a-z]{4}|[^ -~])/, "");
}

const is = (words: string): RegExp => new RegExp(`^(?:${words})$`);
/** Scripts without spaces have no word boundary to ask for. */
const has = (words: string): RegExp => new RegExp(`(?<![a-zà-ӿ])(${words})(?![a-zà-ӿ])`);

/** These are both singular and plural. */
const ANY_NUMBER = "项目|項目|專案|专案|プロジェクト|프로젝트|โปรเจกต์|dự án|proyek";
const PROJECT = "project|projekt|projet|proyecto|projeto|progetto|prosjekt|projecte|proiect|" +
  "proje|projekti|проект|проєкт|effort";
const PROJECTS = "projects|projekte|projets|proyectos|projetos|progetti|projecten|projekty|" +
  "projekter|prosjekter|projectes|proiecte|projeler|projektit|projektek|проекты|проєкти|проекти|" +
  "مشاريع|المشاريع|פרויקטים|efforts";
const LIKE_PROJECTS = "initiatives|engagements|ventures|clients|customers|kunden|clientes|" +
  "clienti|klanten|klienci|клиенты|客户|客戶|案件|クライアント";

const FINISHED_WORD = "done|completed?|finished|closed|cancell?ed|abandoned|dropped|archived?|" +
  "drop|discarded|rejected|superseded|obsolete|verworfen|abgebrochen|abandonnée?s?|annulée?s?|" +
  "(?:abandonad|descartad)[oa]s?|отмен[её]но?|中止|" +
  "retired|deprecated|abgeschlossene?|erledigt|fertig|archiviert|terminée?s?|finie?s?|archivée?s?|" +
  "(?:terminad|completad|finalizad|cancelad|archivad|arquivad|conclu[ií]d|cerrad)[oa]s?|" +
  "completat[oi]|conclus[oi]|afgerond|zakończon[ey]|заверш[её]н(?:о|ные)?|готово|selesai|" +
  "已完成|完成|已结束|已归档|完了|終了|완료";
const STATE_WORD = "active|current|ongoing|on|now|next|doing|in progress|wip|planned|planning|" +
  "paused|on hold|hold|waiting|inactive|someday|someday maybe|maybe|later|backlog|simmering|" +
  "sleeping|incubating|incubator|aktive?|laufend|pausiert|en cours|actifs?|en pause|activos?|" +
  "en curso|pausados?|ativos?|em andamento|attivi|in corso|активные|в работе|进行中|進行中|暂停|" +
  "保留|진행 ?중|보류";
const SIDE_OF_LIFE = "work|personal|private|professional|business|freelance|side|hobby|school|" +
  "internal|external|client|other|misc|arbeit|privat|beruflich|travail|pro|perso|personnels?|" +
  "trabajo|personales|trabalho|pessoal|pessoais|lavoro|personali?|работа|личные|личное|工作|" +
  "个人|個人|仕事|업무|개인";
const YEAR = "(?:q[1-4] )?20\\d\\d(?: (?:q[1-4]|\\d+))?|q[1-4]";

export const PROJECT_WORD = is(`${PROJECT}|${PROJECTS}|${ANY_NUMBER}`);
export const HAS_PROJECT_WORD = has(`${PROJECT}|${PROJECTS}|${ANY_NUMBER}`);
export const ONE_PROJECT = new RegExp(`^(?:${PROJECT}) (?!manage|ideas).|. (?:${PROJECT})$`);
export const FINISHED = is(FINISHED_WORD);
export const STATE = is(STATE_WORD);

/** A plain name as it compares with another: `project apollo` and `apollo` are one. */
export function nameKey(name: string): string {
  return (name.replace(HAS_PROJECT_WORD, "").trim() || name).replaceAll(" ", "");
}

/** `Projects`, `SideProjects`, `Projets perso`, `我的项目`, `Active Clients`, but not `HTTP Clients`. */
export const PROJECTS_FOLDER = is(
  `(?:\\S+ ){0,2}\\S{0,12}(?:${PROJECTS})(?: \\S+){0,2}|` +
    `(?:(?:my|${STATE_WORD}|${SIDE_OF_LIFE}|${FINISHED_WORD}) )?(?:${LIKE_PROJECTS})|` +
    `(?:[^ -~]{0,4} ?)(?:${ANY_NUMBER})(?:管理|库| [a-z]+)?`,
);
export const CLIENTS_FOLDER = is(LIKE_PROJECTS);
export const NOT_OWN_PROJECTS = has("examples?|samples?|demos?|ideas|templates?|示例|サンプル");

export const FINISHED_FOLDER = is(
  `z*(?:${FINISHED_WORD}|old|past|former|trash|backups?)的?` +
    `(?: ?(?:${PROJECTS}|${ANY_NUMBER}|${LIKE_PROJECTS}|\\d+))?|` +
    `(?:${PROJECT}|${PROJECTS}) (?:${FINISHED_WORD})|.+ backup \\d.*`,
);

/** Folders that sort projects by state, by side of life or by year. */
export const GROUP_FOLDER = is(`${STATE_WORD}|${SIDE_OF_LIFE}|${YEAR}`);

/** Folders of what other people wrote, or of what is kept for looking up. */
export const REFERENCE_FOLDER = is(
  "resources?|references?|sources?|clippings|library|examples?|samples?|skills|prompts|courses?|" +
    "attachments?|anhänge|adjuntos|anexos|вложения|附件|" +
    "tutorials?|tasks|ressourcen|ressources|recursos|risorse|ресурсы|资源|資源|資料|리소스",
);

const GENERAL_FOLDER = is(
  "assets|images?|img|files|media|inbox|notes|meetings?|meeting notes|daily|logs?|" +
    "journal|ideas|docs|mocs?|meta|system|scripts|areas?|wiki|knowledge|memory|people",
);

/** Whether a folder is named for a kind of note and not for a subject. */
export function isGeneralFolder(name: string): boolean {
  return [GENERAL_FOLDER, REFERENCE_FOLDER].some((words) => words.test(name)) ||
    name.match(WORKING_NOTE)?.[1] === name;
}

/** The notes and folders that work on something leaves behind. */
export const WORKING_NOTE = has(
  "roadmap|milestones|backlog|changelog|decisions|adrs?|requirements|prd|sprints?|architecture|" +
    "arquitec?tura|requisitos|要件定義|需求|路线图",
);

const OVERVIEW_WORD =
  "overview|übersicht|uebersicht|resumen|visão geral|aperçu|обзор|概览|总览|概述|概要|개요";
export const OVERVIEW = is(OVERVIEW_WORD);

/** The names of a folder's main note, best first. */
const MAIN_NOTE_WORDS = [
  "readme",
  OVERVIEW_WORD,
  "index|[ií]ndice|索引",
  "status|estado",
  "moc|map of contents?|hub|dashboard|home|main",
];
const EXACT_MAIN_NOTES = [
  ...MAIN_NOTE_WORDS,
  `${PROJECT}|project (?:overview|status)|(?:project )?(?:brief|summary|charter|context|info)|about`,
].map(is);
/** `Home` and `Main` are too common as parts of a longer name. */
const LOOSE_MAIN_NOTES = MAIN_NOTE_WORDS.map((words) => has(words.replace("|home|main", "")));
/** Instructions for a coding agent, which often stand in for a README. */
export const AGENT_NOTE = is("claude|agents|gemini");

/** Whether a name says only "this is the main note", as `readme` and `overview` do. */
export function isMainNoteName(name: string): boolean {
  return [...EXACT_MAIN_NOTES, AGENT_NOTE].some((words) => words.test(name));
}

/** How well a name fits a folder's main note: 0 is best, and -1 is not at all. */
export function mainNoteRank(name: string): number {
  const isShort = name.split(" ").length <= 4;
  return [...EXACT_MAIN_NOTES, ...LOOSE_MAIN_NOTES, AGENT_NOTE]
    .findIndex((words) => (isShort || !LOOSE_MAIN_NOTES.includes(words)) && words.test(name));
}

const LIST_NOTE = new RegExp(
  `${has(`${PROJECTS}|moc|excalidraw|sync conflict|conflicted copy`).source}|^last session|` +
    is(
      "(?:project )?(?:todos?|tasks|kanban|board|inbox|ideas|list|dashboard|tracker|priorities)|" +
        `signals|handoff|untitled(?: \\d+)?|idées|ideen|ideias|(?:${ANY_NUMBER}).{0,3}`,
    ).source,
);

/** Whether a note is an index, a list or a file of some tool's, by its name. */
export function isListNote(name: string): boolean {
  return [LIST_NOTE, PROJECTS_FOLDER, STATE].some((words) => words.test(name)) ||
    isMainNoteName(name);
}

/** A note of one day or one meeting, or a running list. */
export const RECORD_NOTE =
  /(?:^| )20\d\d \d\d \d\d$|(?:^| )(?:meeting(?: notes)?|minutes|changelog|ideas)$/;

export const TEMPLATE_NAME = new RegExp(`^(?:${TEMPLATE_WORD}|tpl)(?: |$)|(?:${TEMPLATE_WORD})$`);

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
