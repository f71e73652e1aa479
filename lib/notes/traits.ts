import { lastPart } from "../platform/paths.ts";
import { oneLine } from "../text/format.ts";
import type { Fields } from "./frontmatter.ts";
import { blankCode } from "./literals.ts";
import {
  hasProjectWord,
  is,
  isAgentNote,
  isMainNoteName,
  isOngoingState,
  isProjectWord,
  plainName,
} from "./names.ts";
import { isFinished, type Note, unlinked, valuesOf } from "./note.ts";
import { remoteKey } from "./remote_key.ts";
import { linkKey } from "./text.ts";

/** What a note says that bears on projects. This is stored, so what it does not say is left out. */
export interface Traits {
  /** Its type, a tag or a category says "project". */
  marked?: true;
  /** It has a type, and that is something else, such as "meeting". */
  otherType?: true;
  finished?: true;
  private?: true;
  /** It still has placeholders in its title. */
  template?: true;
  /** It has the properties that an agent gives to a file of its own memory. */
  remembered?: true;
  /** It gives its state. */
  status?: true;
  /** The note that its `project` property points to, as a link key. */
  memberOf?: string;
  /** The name of the note that its `parent` or `up` property points to, likewise. */
  parent?: string;
  /** Of a marked note, the names of the notes that it links to, likewise. */
  links?: string[];
  title?: string;
  /** Its aliases and its `keywords`. */
  aliases?: string[];
  repos?: string[];
}

const isTypeKey = is("(?:note[ _-]?)?type|typ|tipo|kind|fileclass|class|тип|类型");
const isCategoryKey = is("categor(?:y|ies|[ií]as?)|catégories?|kategorien?|para|is|in");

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
function namedRepos(fields: Fields, prose: string): string[] {
  const values = [
    ...valuesOf(fields, (key) => PROPERTY.test(key)),
    ...[...prose.matchAll(LINE)].map(([, value]) => value!),
  ];
  return [...new Set(values.flatMap((value) => reposIn(value.slice(0, 500).trim())))].slice(0, 10);
}

/** `project`, `type/project` and `project/active` mark one; `project/apollo` only belongs to one. */
function isProjectTag(tag: string): boolean {
  const parts = tag.split("/").map(plainName);
  const at = parts.findIndex(isProjectWord);
  const next = parts[at + 1];
  return at >= 0 && (!next || parts[0] === "type" || isOngoingState(next));
}

/** A link or a name in the form of a link key. */
function target(value: string | undefined): string | undefined {
  return value && linkKey(value.replace(/^\[+|[|\]#].*/gs, "").trim());
}

/** Looking for repositories takes a pass over the text, so only a project's main note has `repos`. */
export function traitsOf(note: Note, isMain = false): Traits {
  const { fields, labels, states, name } = note;
  const plain = (test: (key: string) => boolean): string[] =>
    valuesOf(fields, test).map(unlinked).map(plainName);
  const types = plain(isTypeKey);
  const project = target(valuesOf(fields, isProjectWord)[0]);
  const marked = project === "true" || types.includes("client") ||
    [...types, ...plain(isCategoryKey)].some(isProjectWord) || labels.some(isProjectTag);
  const keywords = ["keyword", "keywords"].flatMap((key) => fields.get(key) ?? []);
  const heading = note.blocks[0]?.level === 1 ? note.blocks[0].text : "";
  // The first of several top headings opens a section, unless it has a word of the note's name.
  const isSection = note.blocks.filter(({ level }) => level === 1).length > 1 &&
    !isMainNoteName(plainName(name)) && name !== "_context" &&
    !plainName(name).split(" ").some((word) => plainName(heading).includes(word));
  const hasTitle = (heading && !isSection || fields.has("title")) &&
    !isAgentNote(name.toLowerCase());
  const traits = {
    marked,
    otherType: !marked && types.length > 0 && !types.some(hasProjectWord),
    finished: isFinished(note),
    private: note.private,
    template: note.unfilled === "title",
    remembered: marked && ["name", "description"].every((key) => note.properties.has(key)),
    status: states.length > 0 || fields.has("deadline"),
    memberOf: project !== "true" && project !== "false" && project,
    parent: lastPart(target((fields.get("parent") ?? fields.get("up"))?.[0]) ?? ""),
    links: marked && !note.private && [...new Set(note.links.map(lastPart))].slice(0, 50),
    // A private note lends its project no words, since those are stored where its text is not.
    title: !note.private && hasTitle && oneLine(note.title.slice(0, 200)),
    aliases: !note.private &&
      [...note.aliases, ...keywords].flatMap((value) => value.split(",")).slice(0, 50),
    repos: isMain && namedRepos(fields, blankCode(note.body.slice(0, 64_000))),
  };
  return Object.fromEntries(
    Object.entries(traits).filter(([, value]) => Array.isArray(value) ? value.length : value),
  );
}
