import type { Fields } from "../../vault/frontmatter.ts";
import { remoteKey } from "../remote_key.ts";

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
