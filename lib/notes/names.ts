// What people call their folders and notes, in the common languages.
// Every test here takes a `plainName`.

import { lastPart, parentPath } from "../platform/paths.ts";
import { lazy } from "../text/collections.ts";
import { pagePath } from "./text.ts";

/** A test of whether a name is one of the words. */
export function is(words: string): (name: string) => boolean {
  const pattern = lazy(() => new RegExp(`^(?:${words})$`));
  return (name) => pattern().test(name);
}

/** A test of whether a name has one of them. Scripts without spaces have no word boundary. */
export function has(words: string): (name: string) => boolean {
  return is(`(?:.*[^a-zà-ӿ])?(?:${words})(?![a-zà-ӿ]).*`);
}

/** "Template" in the common languages, as a pattern for text in lower case and NFC. */
export const TEMPLATE_WORD = "templates?|templater|vorlagen?|plantillas?|sjablonen|szablony?|" +
  "şablonlar|шаблоны?|шаблони|模板|模版|範本|テンプレート|テンプレ|템플릿";

/** A name in lower case, without its numbering, emoji and punctuation. */
export function plainName(name: string): string {
  // Unicode classes are slow to compile, and most names need none.
  const notWord = /^[ -~]*$/.test(name) ? /[^a-z\d]+/g : /(?:[^\p{L}\p{M}\p{N}]|\ufe0f|\u20e3)+/gu;
  return name.normalize().toLowerCase().replace(notWord, " ").trim()
    .replace(/^(?:(?:[a-z]?\d+|[a-z]|zz) )+(?=\S*[^\d ])|^\d{1,3}(?=[a-z]{4}|[^ -~])/, "");
}

/** These are both singular and plural. */
const ANY_NUMBER = "项目|項目|專案|专案|プロジェクト|프로젝트|โปรเจกต์|dự án|proyek";
const PROJECT = "project|projekt|projet|proyecto|projeto|progetto|prosjekt|projecte|proiect|" +
  "proje|projekti|проект|проєкт|effort";
const PROJECTS = "projects|projekte|projets|proyectos|projetos|progetti|projecten|projekty|" +
  "projekter|prosjekter|projectes|proiecte|projeler|projektit|projektek|проекты|проєкти|проекти|" +
  "مشاريع|المشاريع|פרויקטים|efforts";
const LIKE_PROJECTS = "initiatives|engagements|ventures|clients|customers|kunden|clientes|" +
  "clienti|klanten|klienci|клиенты|客户|客戶|案件|クライアント";

const FINISHED_WORD =
  "done|completed?|finished|closed|resolved|fixed|shipped|achieved|processed|wontfix|" +
  "cancell?ed|abandoned|dropped|archived?|" +
  "drop|discarded|rejected|superseded|obsolete|verworfen|abgebrochen|abandonnée?s?|annulée?s?|" +
  "(?:abandonad|descartad)[oa]s?|отмен[её]но?|中止|" +
  "retired|deprecated|abgeschlossene?|erledigt|fertig|archiviert|terminée?s?|finie?s?|archivée?s?|" +
  "(?:terminad|completad|finalizad|cancelad|archivad|arquivad|conclu[ií]d|cerrad)[oa]s?|" +
  "completat[oi]|conclus[oi]|afgerond|zakończon[ey]|заверш[её]н(?:о|ные)?|готово|selesai|" +
  "已完成|完成|已结束|已归档|完了|終了|완료";
const PARKED_WORD = "paused|on ?hold|hold|inactive|someday|someday maybe|maybe|later|backlog|" +
  "deferred|idea|sleeping|pausiert|en pause|pausados?|暂停|保留|보류";
const STATE_WORD = `${PARKED_WORD}|active|current|ongoing|on|now|next|doing|in progress|wip|` +
  "planned|planning|waiting|simmering|incubating|incubator|aktive?|laufend|en cours|actifs?|" +
  "activos?|en curso|ativos?|em andamento|attivi|in corso|активные|в работе|进行中|進行中|진행 ?중";

/** What may follow a state without changing it: "done 2027-01-02", "superseded by the new plan". */
const DETAIL = "(?: (?:\\d|by |on ).*)?";

/** The key of a property, or the label, that holds a state of a word or two. */
export const isStateKey = is(
  "(?:(?:project|current)[ _-]?)?status|state|statut|estado|stato|статус|状态|狀態|상태",
);
export const isFinishedState = is(`(?:${FINISHED_WORD})${DETAIL}`);
export const isParkedState = is(`(?:${PARKED_WORD})${DETAIL}`);
export const isOngoingState = is(STATE_WORD);
const SIDE_OF_LIFE = "work|personal|private|professional|business|freelance|side|hobby|school|" +
  "internal|external|client|other|misc|arbeit|privat|beruflich|travail|pro|perso|personnels?|" +
  "trabajo|personales|trabalho|pessoal|pessoais|lavoro|personali?|работа|личные|личное|工作|" +
  "个人|個人|仕事|업무|개인";
const YEAR = "(?:q[1-4] )?20\\d\\d(?: (?:q[1-4]|\\d+))?|q[1-4]";

const PROJECT_WORDS = `${PROJECT}|${PROJECTS}|${ANY_NUMBER}`;

export const isProjectWord = is(PROJECT_WORDS);
export const hasProjectWord = has(PROJECT_WORDS);
const projectWord = lazy(() => new RegExp(`(?<![a-zà-ӿ])(?:${PROJECT_WORDS})(?![a-zà-ӿ])`));

/** A plain name as it compares with another: `project apollo` and `apollo` are one. */
export function nameKey(name: string): string {
  return (name.replace(projectWord(), "").trim() || name).replaceAll(" ", "");
}

/** `Projects`, `SideProjects`, `Projets perso`, `我的项目`, `Active Clients`, but not `HTTP Clients`. */
export const namesProjects = is(
  `(?:\\S+ ){0,2}\\S{0,12}(?:${PROJECTS})(?: \\S+){0,2}|` +
    `(?:(?:my|${STATE_WORD}|${SIDE_OF_LIFE}|${FINISHED_WORD}) )?(?:${LIKE_PROJECTS})|` +
    `(?:[^ -~]{0,4} ?)(?:${ANY_NUMBER})(?:管理|库| [a-z]+)?`,
);
export const namesClients = is(LIKE_PROJECTS);
export const namesExamples = has("examples?|samples?|demos?|ideas|templates?|示例|サンプル");

export const isFinishedFolder = is(
  `z*(?:${FINISHED_WORD}|old|past|former|trash|backups?)的?` +
    `(?: ?(?:${PROJECTS}|${ANY_NUMBER}|${LIKE_PROJECTS}|\\d+))?|` +
    `(?:${PROJECT}|${PROJECTS}) (?:${FINISHED_WORD})|.+ backup \\d.*`,
);

/** Folders that sort projects by state, by side of life or by year. */
export const isGroupFolder = is(`${STATE_WORD}|${SIDE_OF_LIFE}|${YEAR}`);

/** Folders of what other people wrote, or of what is kept for looking up. */
const REFERENCE_WORD =
  "resources?|references?|sources?|clippings|library|examples?|samples?|skills|prompts|courses?|" +
  "attachments?|anhänge|adjuntos|anexos|вложения|附件|" +
  "tutorials?|tasks|ressourcen|ressources|recursos|risorse|ресурсы|资源|資源|資料|리소스";
export const isReferenceFolder = is(REFERENCE_WORD);

/** Whether a folder is named for a kind of note and not for a subject. */
export const isGeneralFolder = is(
  `${REFERENCE_WORD}|assets|images?|img|files|media|inbox|notes|meetings?|meeting notes|daily|` +
    "logs?|journal|ideas|docs|mocs?|meta|system|scripts|areas?|wiki|knowledge|memory|people|" +
    "roadmap|milestones|backlog|changelog|decisions|adrs?|requirements|sprints?|architecture",
);

const OVERVIEW_WORD =
  "overview|übersicht|uebersicht|resumen|visão geral|aperçu|обзор|概览|总览|概述|概要|개요";

/** The names of a folder's main note, best first. */
const MAIN_NOTE_WORDS = [
  "readme",
  OVERVIEW_WORD,
  "index|[ií]ndice|索引",
  "status|estado",
  "moc|map of contents?|hub|dashboard|home|main",
];

const EXACT_WORDS = [
  ...MAIN_NOTE_WORDS,
  `${PROJECT}|project (?:overview|status)|(?:project )?(?:brief|summary|charter|context|info)|about`,
];
/** `Home` and `Main` are too common as parts of a longer name. */
const LOOSE_WORDS = MAIN_NOTE_WORDS.map((words) => words.replace("|home|main", ""));
/** Instructions for a coding agent, which often stand in for a README. */
const AGENT_WORD = "claude|agents|gemini";

export const isAgentNote = is(AGENT_WORD);

/** Whether a name says only "this is the main note", as `readme` and `overview` do. */
export const isMainNoteName = is([...EXACT_WORDS, AGENT_WORD].join("|"));

const looseRanks = LOOSE_WORDS.map((words) => {
  const hasWord = has(words);
  return (name: string) => name.split(" ").length <= 4 && hasWord(name);
});
const RANKS = [...EXACT_WORDS.map(is), ...looseRanks, isAgentNote];

/** How well a name fits a folder's main note: 0 is best, and -1 is not at all. */
export function mainNoteRank(name: string): number {
  return RANKS.findIndex((fits) => fits(name));
}

const hasListWord = has(`${PROJECTS}|moc|excalidraw|sync conflict|conflicted copy`);
const isListName = is(
  "(?:project )?(?:todos?|tasks|kanban|board|inbox|ideas|list|dashboard|tracker|priorities)|" +
    `last session.*|signals|handoff|untitled(?: \\d+)?|idées|ideen|ideias|(?:${ANY_NUMBER}).{0,3}`,
);

/** Whether a note is an index, a list or a file of some tool's, by its name. */
export function isListNote(name: string): boolean {
  return [hasListWord, isListName, namesProjects, isOngoingState, isMainNoteName]
    .some((test) => test(name));
}

/** A note of one day or one meeting, or a running list. */
export const isRecordNote = is(
  "(?:.* )?(?:20\\d\\d \\d\\d \\d\\d|meeting(?: notes)?|minutes|changelog|ideas)",
);

export const isTemplateName = is(`(?:${TEMPLATE_WORD}|tpl)(?: .*)?|.*(?:${TEMPLATE_WORD})`);

const ARCHIVE_WORD = "archive[sd]?|archivées?|archivés?|archiv|archiviert|archivo|archivados?|" +
  "arquivo|arquivados?|archivio|archief|archiwum|arkiv|arşiv|arsip|lưu trữ|архивы?|архів|" +
  "已?归档|已?歸檔|存档|封存|アーカイブ|아카이브|보관함";

/** These also mean "models" or "files", so they count only after a number or a sign. */
const AMBIGUOUS_WORD = "modèles?|modeles|modelos|modelli|archivos|arquivos";

/** As people name them: `Templates`, `_archive`, `4 - Archives`, `zz_templates`, `Archive 2024`. */
const namesSetAside = is(
  `(?:[^a-z]{0,12}(?:[a-z]{1,2}[^a-z]{1,3})?(?:note |obsidian )?(?:${TEMPLATE_WORD}|${ARCHIVE_WORD})` +
    `|[^a-z]{1,12}(?:${AMBIGUOUS_WORD}))[^a-z\u00e0-\u1fff\u3040-\ud7af]{0,12}`,
);

/** Whether a folder holds templates or an archive. Discovery, `loadChildren` and `recall` ask. */
export function isSetAside(folder: string): boolean {
  return namesSetAside(lastPart(folder).normalize().toLowerCase());
}

/** A note's file name without `.md`. */
export function noteName(path: string): string {
  return lastPart(path).replace(/\.md$/i, "");
}

/** Likewise, and without a Logseq namespace. */
export function pageName(path: string): string {
  return noteName(pagePath(path));
}

export const CONTEXT_NOTE = "_context.md";

export const HANDOFF_NOTE = "_last-session.md";

/** Holds a handoff's history, and the handoffs of projects that are a single note. */
export const HISTORY_FOLDER = "_sessions";

/** Whether a note's name alone makes it its folder's main note, as `README` and `Kiln/Kiln` do. */
export function namesItsFolder(path: string): boolean {
  const [name, folder] = [plainName(noteName(path)), plainName(lastPart(parentPath(path)))];
  return !!folder && (isMainNoteName(name) || nameKey(name) === nameKey(folder));
}

const mainNoteWord = lazy(() =>
  new RegExp([...EXACT_WORDS, AGENT_WORD].join("|").replaceAll(" ", "."))
);

/** A quick test of a file's name in lower case, which every main note's name passes. */
export function mayNameMainNote(name: string): boolean {
  return mainNoteWord().test(name);
}

/**
 * The notes that stand in for a main note where no name says so outright, the likeliest first:
 * one such as `Apollo Index`, one with the folder's name in its own, or the folder's only note.
 */
export function standInsFor(folderName: string, notes: string[]): string[] {
  const named = notes.toSorted().map((path) => ({ path, name: plainName(noteName(path)) }))
    .filter(({ name }) => !isTemplateName(name) && !/^last session|^signals$/.test(name));
  const ranked = named.map((note) => ({ ...note, rank: mainNoteRank(note.name) }))
    .filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank);
  const namesakes = named.filter(({ name }) => nameKey(name).includes(nameKey(folderName)));
  const alone = [namesakes, named].flatMap((group) => group.length === 1 ? group : []);
  return [...ranked, ...alone.filter(({ name }) => !isRecordNote(name))].map(({ path }) => path);
}
