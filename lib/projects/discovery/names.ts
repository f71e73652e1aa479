/** What people call the folders and notes that discovery looks for, in the common languages. */
import { TEMPLATE_WORD } from "../../vault/set_aside.ts";

/** A name in lower case, without its numbering, emoji and punctuation. */
export function plainName(name: string): string {
  return name.normalize().toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+|\ufe0f/gu, " ").trim()
    .replace(/^(?:(?:[a-z]?\d+|[a-z]|zz) +)+(?=\S)|^\d{1,3}(?=[^ -~])/, "");
}

const is = (words: string): RegExp => new RegExp(`^(?:${words})$`);
/** Scripts without spaces have no word boundary to ask for. */
const has = (words: string): RegExp => new RegExp(`(?<![a-zà-ӿ])(?:${words})(?![a-zà-ӿ])`);

const PROJECT = "project|projekt|projet|proyecto|projeto|progetto|prosjekt|projecte|proiect|" +
  "proje|proyek|projekti|проект|проєкт";
const PROJECTS = "projects|projekte|projets|proyectos|projetos|progetti|projecten|projekty|" +
  "projekter|prosjekter|projectes|proiecte|projeler|projektit|projektek|проекты|проєкти|проекти|" +
  "dự án|项目|項目|專案|专案|プロジェクト|프로젝트|โปรเจกต์|مشاريع|المشاريع|פרויקטים";
const LIKE_PROJECTS = "efforts|initiatives|engagements|ventures|clients|customers|kunden|" +
  "clientes|clienti|klanten|klienci|клиенты|客户|客戶|案件|クライアント";

export const PROJECT_WORD = is(`${PROJECT}|${PROJECTS}|effort`);
export const HAS_PROJECT_WORD = has(`${PROJECT}|${PROJECTS}|effort`);
export const ONE_PROJECT = new RegExp(`^(?:${PROJECT}) .|. (?:${PROJECT})$`);

/** `Projects`, `Side Projects`, `Projets perso`, `我的项目`, `Clients`. */
export const PROJECTS_FOLDER = is(
  `${PROJECT}|(?:\\S+ ){0,2}(?:${PROJECTS}|${LIKE_PROJECTS})(?: \\S+){0,2}|` +
    `[^ -~]{1,4}(?:项目|專案|プロジェクト|프로젝트)|项目(?:管理|库)`,
);

const FINISHED_WORD = "done|completed?|finished|closed|cancell?ed|abandoned|dropped|archived?|" +
  "retired|deprecated|abgeschlossen|erledigt|fertig|archiviert|terminée?s?|finie?s?|archivée?s?|" +
  "(?:terminad|completad|finalizad|cancelad|archivad|arquivad|conclu[ií]d|cerrad)[oa]s?|" +
  "completat[oi]|conclus[oi]|afgerond|zakończon[ey]|заверш[её]н(?:о|ные)?|готово|selesai|" +
  "已完成|完成|已结束|已归档|完了|終了|완료";
export const FINISHED = is(FINISHED_WORD);
export const FINISHED_FOLDER = new RegExp(
  `^(?:${FINISHED_WORD}|old|past|former|trash|backups?)(?: (?:${PROJECTS}|${LIKE_PROJECTS}|\\d+))?$|` +
    `^(?:${PROJECT}|${PROJECTS}) (?:${FINISHED_WORD})$`,
);

const STATE_WORD = "active|current|ongoing|on|now|next|doing|in progress|wip|planned|planning|" +
  "paused|on hold|hold|waiting|inactive|someday|someday maybe|maybe|later|backlog|simmering|" +
  "sleeping|incubating|incubator|aktive?|laufend|pausiert|en cours|actifs?|en pause|activos?|" +
  "en curso|pausados?|ativos?|em andamento|attivi|in corso|активные|в работе|进行中|進行中|暂停|" +
  "保留|진행 ?중|보류";
export const STATE = is(STATE_WORD);

/** Folders that sort projects by state, by side of life or by year. */
export const GROUP_FOLDER = is(
  `${STATE_WORD}|work|personal|private|professional|business|freelance|side|hobby|school|` +
    "internal|external|client|other|misc|arbeit|privat|beruflich|travail|pro|perso|personnels?|" +
    "trabajo|personales|trabalho|pessoal|pessoais|lavoro|personali?|работа|личные|личное|工作|" +
    "个人|個人|仕事|업무|개인|(?:q[1-4] )?20\\d\\d(?: (?:q[1-4]|\\d+))?|q[1-4]",
);

/** Folders of what other people wrote, or of what is kept for looking up. */
export const REFERENCE_FOLDER = is(
  "resources?|references?|sources?|clippings|library|docs|examples?|samples?|skills|prompts|" +
    "courses?|tutorials?|tasks|ressourcen|ressources|recursos|risorse|ресурсы|资源|資源|資料|리소스",
);

/** Folders that serve the notes around them, and are never a project. */
export const SUPPORT_FOLDER = is(
  "attachments?|assets|images?|img|files|media|inbox|notes|meetings?|meeting notes|daily|logs?|" +
    "ideas|tasks|docs|resources?|references?|mocs?|meta|system|scripts|附件",
);

/** The names of a folder's main note, best first. */
const MAIN_NOTE_WORDS = [
  "readme",
  "overview|übersicht|uebersicht|resumen|visão geral|aperçu|обзор|概览|总览|概述|概要|개요",
  "index|[ií]ndice|索引",
  "status|estado",
  "moc|map of contents?|hub|dashboard|home|main",
];
const EXACT_MAIN_NOTES = [
  ...MAIN_NOTE_WORDS,
  `${PROJECT}|(?:project )?(?:brief|summary|charter|context|info)|about`,
].map(is);
const AGENT_NOTE = is("claude|agents|gemini");
const LOOSE_MAIN_NOTES = MAIN_NOTE_WORDS.map(has);

/** Whether a plain name says only "this is the main note", as `readme` and `overview` do. */
export function isMainNoteName(name: string): boolean {
  return [...EXACT_MAIN_NOTES, AGENT_NOTE].some((test) => test.test(name));
}

/** How well a plain name fits a folder's main note: 0 is best, and -1 is not at all. */
export function mainNoteRank(name: string): number {
  const tests = name.split(" ").length > 4 ? [] : LOOSE_MAIN_NOTES;
  return [...EXACT_MAIN_NOTES, ...tests, AGENT_NOTE].findIndex((test) => test.test(name));
}

/** Notes that list projects or ideas for them. */
export const LIST_NOTE = new RegExp(
  `${has(`${PROJECTS.split("|dự")[0]}|efforts|moc|ideas|idées|ideen|ideias`).source}|` +
    is("todos?|tasks|kanban|board|backlog|inbox|untitled(?: \\d+)?|(?:项目|プロジェクト).{0,3}")
      .source,
);

export const TEMPLATE_NOTE = new RegExp(`^(?:${TEMPLATE_WORD}|tpl)(?: |$)|(?:${TEMPLATE_WORD})$`);
