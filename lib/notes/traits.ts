import { lastPart } from "../platform/paths.ts";
import { noteName } from "../projects/discovery/folders.ts";
import { oneLine } from "../text/format.ts";
import { type Fields, isPrivate, splitFrontmatter } from "./frontmatter.ts";
import { AGENT_NOTE, FINISHED, HAS_PROJECT_WORD, plainName, PROJECT_WORD, STATE } from "./names.ts";
import { remoteKey } from "./remote_key.ts";
import { linkKey, linksIn } from "./text.ts";

/** What a note says of itself. This is stored, so what a note does not say is left out. */
export interface NoteFacts {
  /** Its type, a tag or a category says "project". */
  marked?: true;
  /** Only a tag says so, and it may name the subject: there are many, or the type is another. */
  looseMark?: true;
  /** It has a type, and that is something else, such as "meeting". */
  otherType?: true;
  finished?: true;
  private?: true;
  /** It still has placeholders in its title. */
  template?: true;
  /** It states a status or a deadline. */
  status?: true;
  nextStep?: true;
  /** The name of the note that its `project` property points to, as a link key. */
  memberOf?: string;
  /** Likewise for its `parent` or `up` property. */
  parent?: string;
  /** Of a marked note, the names of the notes that it links to, likewise. */
  links?: string[];
  title?: string;
  /** Its aliases and its `keywords`. */
  aliases?: string[];
  repos?: string[];
}

/** With more tags than this, they are likely to list subjects. */
const MANY_TAGS = 4;

const TYPE_KEY = /^(?:(?:note[ _-]?)?type|typ|tipo|kind|fileclass|class|тип|类型)$/;
const CATEGORY_KEY = /^(?:categor(?:y|ies|[ií]as?)|catégories?|kategorien?|para|is|in)$/;
const STATUS_KEY = /^(?:(?:project[ _-]?)?status|state|statut|estado|stato|статус|状态|狀態|상태)$/;
const STATUS_LINE =
  /^[^a-z\n]{0,10}(?:current )?(?:status|estado|statut|статус|状态)[*_ ]*(?:[:：|](.*)|$)/im;
const NEXT_STEP_LINE =
  /^[^a-z\n]{0,10}(?:next (?:steps?|actions?)|milestones|próximos pas|nächste schritte|下一步)/im;

function valuesOf(fields: Fields, key: RegExp): string[] {
  return [...fields].flatMap(([name, values]) => key.test(name) ? values : []);
}

/** `[[Categories/Projects|All]]` as `Projects`. */
function unlinked(value: string): string {
  return lastPart(value.replace(/^\[+|[|\]#].*/gs, ""));
}

/** The note's properties, with Dataview's `key:: value` lines from its top. */
function withInlineFields(fields: Fields, top: string): Fields {
  const inline = [...top.matchAll(/^[>*\- ]*([^\s:*]{1,20})\**:: *(.+)/gm)];
  return new Map([
    ...inline.map(([, key, value]): [string, string[]] => [key!.toLowerCase(), [value!]]),
    ...fields,
  ]);
}

/** The tags of the properties, and of lines that hold nothing else. Each is split at its slashes. */
function tagsOf(fields: Fields, top: string): string[][] {
  const lines = top.match(/^(?:[\w*]{1,12}:[:*]* *)?(?:#[^\s#,]+(?:[ ,]+|$))+$/gm) ?? [];
  return [
    ...valuesOf(fields, /^tags?$/).flatMap((value) => value.split(/[\s,]+/)),
    ...lines.flatMap((line) => line.match(/#[^\s#,]+/g)!),
  ].map((tag) => tag.split("/").map(plainName));
}

/** `project`, `type/project` and `project/active` mark one; `project/apollo` only belongs to one. */
function isProjectTag(parts: string[]): boolean {
  const at = parts.findIndex((part) => PROJECT_WORD.test(part));
  const next = parts[at + 1];
  return at >= 0 && (!next || parts[0] === "type" || STATE.test(next));
}

/** A cheap test of a note's head, which rules out nearly all notes without parsing them. */
export function mayConcernProjects(head: string): boolean {
  const end = head.indexOf("\n---", 3);
  const properties = head.trimStart().startsWith("---") ? head.slice(0, end >>> 0) : "";
  const tagged = head.match(/#[^\s#]+|::.+/g)?.join(" ") ?? "";
  return HAS_PROJECT_WORD.test(`${properties} ${tagged}`.toLowerCase()) ||
    /client/i.test(properties);
}

/** A link or a name in the form of a link key. */
function target(value: string | undefined): string | undefined {
  return value && linkKey(unlinked(value).trim());
}

function plainValues(fields: Fields, key: RegExp): string[] {
  return valuesOf(fields, key).map(unlinked).map(plainName);
}

/** What properties and tags give as the status, or else a labelled line at the top. */
function statusesOf(fields: Fields, tags: string[][], top: string): string[] {
  const tagged = tags.filter(([kind]) => STATUS_KEY.test(kind!) || PROJECT_WORD.test(kind!));
  const stated = [...plainValues(fields, STATUS_KEY), ...tagged.flatMap((tag) => tag[1] ?? [])];
  // Below a subheading, such a line is about that section.
  const line = top.split(/^##/m)[0]!.match(STATUS_LINE)?.[1];
  return stated.length || !line ? stated : [plainName(line)];
}

export function readFacts(path: string, text: string): NoteFacts {
  const { fields: properties, body: whole } = splitFrontmatter(text);
  // A note about Obsidian or a program quotes tags and labels that are not its own.
  const body = whole.replace(/^(```|~~~)[^]*?(?:^\1|$(?!\n))/gm, "");
  const top = body.slice(0, 1000);
  const fields = withInlineFields(properties, top);
  const tags = tagsOf(fields, top);
  const types = plainValues(fields, TYPE_KEY);
  const statuses = statusesOf(fields, tags, top);
  const project = target(valuesOf(fields, PROJECT_WORD)[0]);
  const declared = project === "true" || types.includes("client") ||
    [...types, ...plainValues(fields, CATEGORY_KEY)].some((kind) => PROJECT_WORD.test(kind));
  const marked = declared || tags.some(isProjectTag);
  const hasOtherType = types.length > 0 && !types.some((type) => HAS_PROJECT_WORD.test(type));
  const title = fields.get("title")?.[0] ?? body.trimStart().match(/^# +(.+)/)?.[1];
  const aliases = valuesOf(fields, /^(?:alias|aliases|keywords?)$/)
    .flatMap((value) => value.split(","));
  const facts = {
    marked,
    looseMark: marked && !declared && (hasOtherType || tags.length > MANY_TAGS),
    otherType: !marked && hasOtherType,
    finished: statuses.some((status) => FINISHED.test(status.replace(/ \d.*/, ""))) ||
      valuesOf(fields, FINISHED).includes("true"),
    private: isPrivate(properties),
    template: /\{\{|<%/.test(title ?? ""),
    status: statuses.length > 0 || fields.has("deadline") || STATUS_LINE.test(body),
    nextStep: valuesOf(fields, /^next/).length > 0 || NEXT_STEP_LINE.test(body),
    memberOf: project !== "true" && project !== "false" && project,
    parent: target(valuesOf(fields, /^(?:parent|up)$/)[0]),
    links: marked && [...new Set(linksIn(text, path).map(lastPart))].slice(0, 50),
    title: title && !AGENT_NOTE.test(plainName(noteName(path))) && oneLine(title.slice(0, 200)),
    aliases: aliases.slice(0, 50),
    repos: namedRepos(fields, body),
  };
  return Object.fromEntries(
    Object.entries(facts).filter(([, value]) => Array.isArray(value) ? value.length : value),
  );
}

const LABEL = "(?:(?:git|github|gitlab|code|local|main|project)[ _-])?" +
  "(?:repos?|repository|repositories|repositorio|repositório|dépôt|code|codebase|source code|" +
  "github|gitlab|git|remote|path|dir|directory|folder|checkout|репозиторий|仓库|代码|リポジトリ|저장소)" +
  "(?:[ _-](?:url|path|link|dir))?";
const PROPERTY = new RegExp(`^${LABEL}$`);
/** `Repo: …`, `- **Code**: …`, `repo:: …` or a table's row. */
const LINE = new RegExp(`^[^a-z\\n]{0,10}${LABEL}[*_ ]{0,4}[:：|]+[*_ ]{0,4}(.+)`, "gim");

const ADDRESS = /(?:(?:https?|ssh|git):\/\/|git@|\b(?:github|gitlab)\.com\/)[^\s<>()[\]`"'|,]+/g;
const FOLDER_START = /^(?:~[/\\]|\/[^/\s]|[a-z]:[/\\])/i;

function folderIn(value: string): string | undefined {
  const url = value.match(/file:\/\/(?:\/(?=[a-z]:))?([^\s)>]+)/i)?.[1]?.replaceAll("%20", " ");
  const quoted = [...value.matchAll(/[`"]([^`"]+)[`"]/g)].map(([, text]) => text!);
  const bare = value.split(/ +[(|—–-]|, /)[0]!.replace(/[\s.*]+$/, "");
  return [url, ...quoted, bare].find((text) => text && FOLDER_START.test(text));
}

function reposIn(value: string): string[] {
  const folder = folderIn(value);
  const remotes = (value.match(ADDRESS) ?? []).flatMap((address) => remoteKey(address) ?? []);
  const short = value.match(/^`?([\w-]+\/[\w.-]+)`?[ |]*$/)?.[1];
  return [
    ...folder ? [folder] : [],
    ...remotes,
    ...short ? [`github.com/${short}`.toLowerCase()] : [],
  ];
}

/** The folders and remotes that a note gives in a property or on a labelled line. */
export function namedRepos(fields: Fields, prose: string): string[] {
  const values = [
    ...[...fields].flatMap(([key, values]) => PROPERTY.test(key) ? values : []),
    ...[...prose.matchAll(LINE)].map(([, value]) => value!),
  ];
  return [...new Set(values.flatMap((value) => reposIn(value.slice(0, 500).trim())))].slice(0, 10);
}
