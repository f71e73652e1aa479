// Tells a secret from the prose, name or placeholder that may stand in the same place.

/** Stands for a secret and is none: a variable, a call, a file, an example or an earlier mask. */
const STAND_INS = [
  /^(?:[<[{(]|\$[{(]|\$[A-Za-z_]+$|\$env:|%\w+%|~?\.{0,2}\/[\w.-]+\/|[A-Z]:[\\/]|\w+:\/\/)/,
  /^[A-Z]+(?:_[A-Z\d]+)+$|^[\w.$:]+(?:\(\)?$|\(["']|\[["']|\([a-z_]+\)?$)|^[a-z_]+(?:\??\.[A-Za-z_]+)+[!(]?/,
  /^[\w.~-]*(?:\/[\w.-]+)+\.[a-z]{1,5}$/,
  /\.\.\.|…|\*\*\*|•••|xxxx|^your|[_-]here$|placeholder|redacted/i,
  /^(?:[A-Za-z_ ]*[_ ])?[Pp]assword(?:[_ ][a-z_ ]*)?$|^[a-z]+Password$/,
  /^(?:true|false|null|none|undefined|string|text|required|optional|unknown|unchanged|same|empty|todo|done|fixed|pending|missing|changed|rotated|expired|hashed|encrypted|pass|passwd|secret|token)$/i,
];

export function isLiteral(value: string): boolean {
  return !STAND_INS.some((standIn) => standIn.test(value));
}

/** Random text has long runs that mix letters and digits, or both cases. Names have neither. */
export function looksRandom(value: string): boolean {
  return value.split(/[^A-Za-z\d]/).some((run) =>
    run.length >= 8 && /\d[A-Za-z]+\d|[A-Za-z]\d+[A-Za-z]/.test(run) ||
    run.length >= 16 && (run.match(/[a-z][A-Z]|\d/g)?.length ?? 0) * 5 >= run.length
  );
}

/** A version, a size, an address, a compound such as `2FA-protected`, or an algorithm. */
const TECHNICAL =
  /^(?:v?\d[\d.]*[-+]?[a-z]*|[\w.]+@[\w.-]+\.[a-z]+|[\w-]+[-/][a-z]+|(?:sha|md|argon|aes|utf|base|pbkdf|o?auth)-?\d\w*)$/i;

/** Letters with a digit or a symbol, which no word, date or count has. */
export function looksLikePassword(value: string): boolean {
  return /^[!-~]{5,}$/.test(value) && /[a-z]/i.test(value) && /[\d@#$%^&*]|!./.test(value) &&
    !TECHNICAL.test(value) && isLiteral(value);
}

export function looksLikeKey(value: string): boolean {
  return looksRandom(value) && isLiteral(value);
}

/** What a rule's pattern found, with a little of the line on each side. */
export interface SecretCandidate {
  before: string;
  label: string;
  value: string;
  after: string;
}

export interface SecretRule {
  /** Text that has none of these, in lower case, never pays for compiling the pattern. */
  cues: string[];
  /** Its first group is a label that stays. The rest of the match is masked. */
  pattern(): RegExp;
  accepts?(candidate: SecretCandidate): boolean;
}

const PREFIXES = ("sk- sk_ rk_ npm_ hf_ pypi- gsk_ xai- pplx- ntn_ lin_api_ dop_v1_ shpat_ ghp_ " +
  "gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xoxb- xoxp- xoxa- xoxs- xapp- whsec_ AIza GOCSPX- " +
  "ya29. SG. sbp_ sb_secret_ tvly- nvapi- figd_ dckr_pat_ tskey- AGE-SECRET-KEY-").split(" ");

const PASSWORD_WORDS = [
  ..."password passwd passphrase passcode passwort kennwort contraseña senha пароль".split(" "),
  ..."密码 密碼 パスワード 비밀번호".split(" "),
  "mot de passe",
];
const PASSWORD_CUES = [...PASSWORD_WORDS, "pw", "_pass", "pass:", "pass="];
const PASSWORD = `(?:${PASSWORD_WORDS.join("|")}|(?:\\b|_)(?:pwd?|pass))`;

const KEY_KINDS =
  "api access auth private secret license account signing encryption master app role"
    .split(" ");
const KEY = `(?:secreto?|token(?: api)?|credentials?|(?:${
  KEY_KINDS.join("|")
})[ _-]?key|_key|[?&]key)`;

/** After a label: `:`, `=` or a table's bar, with any quote or emphasis around it. */
const ASSIGNED = "[\"'*`]{0,3} {0,9}(?::=|::|=>|[:=：|])\\*{0,2}[ \\t]{0,20}";
const QUOTE = "[\"'`]";
/** A value with no quotes around it, less the punctuation of the sentence that it ends. */
const BARE = "(?![\"'`|=])(?:[!#-&(-_a-{}~]|[\"'](?=[#-&\\w])){2,500}[!#-&(+/-:<-_a-{}~]";

/** A word after `password:` is one, unless it starts a sentence or the label is a feature's name. */
function isPassword({ before, label, value, after }: SecretCandidate): boolean {
  if (looksLikePassword(value)) return !/^pass\b/i.test(label) || !/[a-z][ -]$/i.test(before);
  const isSetting = /(?:=|["'`])$/.test(label);
  const isProse = /^_?pass\b|\|/.test(label.toLowerCase()) ||
    /\b(?:forgot(?:ten)?|reset|change|update|confirm|show|hide|wrong)(?: the)?[ -]$/i.test(before);
  return isLiteral(value) && /^[ -~]{4,}$/.test(value) &&
    (isSetting && !/^pass\b/i.test(label) || !isProse && /^[.,;*]*\s*(?:$|[|#(/])/.test(after));
}

/** `API_TOKEN=word` is always an assignment, while `Design token: blue-500` may be prose. */
function isAssignedKey({ before, label, value, after }: SecretCandidate): boolean {
  if (!isLiteral(value) || /^-?(?:\.\.\.|…)/.test(after)) return false;
  if (!/[:=：|]/.test(label)) return looksRandom(value) && /^[^/]{20,}$/.test(value);
  const name = before.slice(-10) + label;
  const isSetting = /(?:SECRET|_TOKEN|(?:API|SECRET|ACCESS)_?KEY)=["']?$/.test(name);
  const isNamed = /secret|api.?key|(?:access|auth|api|bot).?(?:key|token)/i.test(name);
  return looksRandom(value) || isSetting || isNamed && looksLikePassword(value);
}

/** Whether a value that stands apart from its label, below it or in its column, is a secret. */
function isSecretUnder(label: string, value: string): boolean {
  return new RegExp(PASSWORD, "i").test(label) ? looksLikePassword(value) : looksLikeKey(value);
}

/** Secrets are known by their shape first, and then by what they are assigned to. */
export const SECRET_RULES: SecretRule[] = [
  {
    cues: ["-----begin"],
    pattern: () =>
      /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[^-]*(?:-(?!----)[^-]*){0,20}-----END [A-Z ]{0,50}-----|(?:(?:\s|\\n){1,9}[\w+/=]{16,}){1,200})/g,
  },
  {
    cues: PREFIXES.map((prefix) => prefix.toLowerCase()),
    pattern: () =>
      new RegExp(
        `()(?<![\\w-])(?:${PREFIXES.join("|").replaceAll(".", "\\.")})[\\w.-]{15,}\\w`,
        "g",
      ),
    accepts: ({ value }) => looksRandom(value) || /[A-Za-z\d]{24}/.test(value) && isLiteral(value),
  },
  { cues: ["akia", "asia"], pattern: () => /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g },
  // A JWT, then a Telegram bot's token.
  { cues: ["eyj"], pattern: () => /()(?<![\w-])eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*/g },
  { cues: [":aa"], pattern: () => /((?<!\d)\d{8,10}:)AA[\w-]{30,}/g },
  {
    cues: ["://"],
    pattern: () => /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,200}(?=@)/g,
    accepts: ({ value }) => isLiteral(value),
  },
  {
    cues: ["hooks.slack.com", "/api/webhooks/"],
    pattern: () => /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
    accepts: ({ value }) => looksRandom(value),
  },
  {
    cues: ["bearer ", "authorization"],
    pattern: () => /(\b(?:Bearer|Authorization["']?: *["']?(?:Basic|Token)) +)[\w.~+/=-]{8,}/gi,
    accepts: ({ label, value }) =>
      looksLikeKey(value) || /basic/i.test(label) && /[\d=]|[a-z][A-Z]/.test(value),
  },
  {
    cues: ["curl ", "mysql", "mariadb", "sshpass"],
    pattern: () =>
      /(\bcurl (?:[^\n]{0,200}? )?(?:-u|--user) +["']?[^\s:]{1,100}:|\b(?:mysql|mariadb)[\w-]{0,9} (?:[^\n]{0,200}? )?-p["']?|\bsshpass -p ?["']?)[^\s"'`]{4,}/g,
    accepts: ({ value }) => isLiteral(value),
  },
  {
    cues: PASSWORD_CUES,
    pattern: () =>
      new RegExp(
        `(${PASSWORD}${ASSIGNED}(${QUOTE})?)(?:(?<=${QUOTE})(?:(?!\\2).){4,200}(?=\\2)|${BARE})`,
        "gi",
      ),
    accepts: isPassword,
  },
  {
    // A label or a heading that stands alone, and a line that has nothing but its value.
    cues: [...PASSWORD_CUES, "secret", "token", "key"],
    pattern: () =>
      new RegExp(
        `((?:${PASSWORD}|${KEY})[*:： \\t]{0,6}\\r?\\n(?:\\s*\`\`\`\\w{0,9}\\r?\\n|\\s{0,9}(?:[->*] )?)${QUOTE}?)${BARE}[!.]?(?=${QUOTE}?[ \\t]*$)`,
        "gim",
      ),
    accepts: ({ label, value }) => isSecretUnder(label, value),
  },
  {
    // With other words before the colon, only a value that is random and no hash counts.
    cues: ["password "],
    pattern: () =>
      /(\bpassword(?: [a-z\d]{1,20}){1,4}: ["'`*]{0,3})[A-Za-z\d+=!@#$%^&]{12,200}(?![\w/.-]\w)/gi,
    accepts: ({ value }) => looksRandom(value) && !/^[\da-f]+$/.test(value),
  },
  {
    cues: ["passphrase"],
    pattern: () => /(\bpassphrase[:=] {0,3})[a-z]{2,12}(?: [a-z]{2,12}){2,11}$/gim,
    accepts: ({ value }) => !/\b(?:ask|see|in|the|same|is|to|not?|for|by)\b/i.test(value),
  },
  {
    cues: ["password", "passphrase", "pw "],
    pattern: () =>
      new RegExp(
        "((?:--password |\\bpassword (?=[\"'`])|\\b(?:set|changed?|reset) [^\\n.]{0,30}?password to |" +
          `\\b(?:password|passphrase|pw)(?: for [^\\n.]{1,30}?)? (?:is|was):? (?:now )?)${QUOTE}?)${BARE}`,
        "gi",
      ),
    accepts: ({ value }) => looksLikePassword(value) || /^\d{6,}$/.test(value),
  },
  {
    cues: ["secret", "token", "credential", "_key", "-key", "?key", "&key"]
      .concat(KEY_KINDS.flatMap((kind) => [`${kind}key`, `${kind} key`])),
    pattern: () =>
      new RegExp(
        `(${KEY}(?:(?: \\([a-z ]{1,20}\\))?${ASSIGNED}| is | )${QUOTE}?)[\\w.~+/!@#$%^-][\\w.~+/=!@#$%^*-]{4,}[\\w=!]`,
        "gi",
      ),
    accepts: isAssignedKey,
  },
];

export const REDACTED = "[redacted]";

/** The cells of each table's column whose heading names a password or a key. */
function secretCells(text: string): [number, number][] {
  const found: [number, number][] = [];
  const heading = new RegExp(`(?:${PASSWORD}|${KEY})s?[\\s*_\`]*(?:\\(.{0,30}\\)\\s*)?$`, "i");
  let [labels, above]: string[][] = [[], []];
  for (const { 0: line, index } of text.matchAll(/^.*$/gm)) {
    const cells = line.includes("|") ? line.split(/(?<!\\)\|/) : [];
    if (!cells.length) labels = [];
    else if (/^[\s>|:-]+$/.test(line)) {
      labels = above!.map((cell) => heading.test(cell.slice(-60)) ? cell : "");
    }
    let start = index;
    cells.forEach((cell, column) => {
      const [label, value] = [labels![column], cell.trim().replace(/^`(.*)`$/, "$1")];
      const at = start + cell.indexOf(value);
      const isPin = /^\d{6,}$/.test(value) && /pass/i.test(label ?? "");
      if (label && (isPin || isSecretUnder(label, value))) found.push([at, at + value.length]);
      start += cell.length + 1;
    });
    above = cells;
  }
  return found;
}

/** Where each secret starts and ends, in order. Two may overlap. */
function findSecrets(text: string): [number, number][] {
  const lower = text.toLowerCase();
  const hasLabel = (): boolean =>
    [...PASSWORD_CUES, "pass", "secret", "token", "key"].some((cue) => lower.includes(cue));
  const found = /-:? ?\|/.test(text) && hasLabel() ? secretCells(text) : [];
  for (const { cues, pattern, accepts } of SECRET_RULES) {
    if (!cues.some((cue) => lower.includes(cue))) continue;
    for (const { 0: whole, 1: label = "", index } of text.matchAll(pattern())) {
      const [start, end] = [index + label.length, index + whole.length];
      const before = text.slice(Math.max(0, index - 20), index);
      const value = text.slice(start, Math.min(end, start + 500));
      const after = text.slice(end, end + 40).split("\n", 1)[0]!;
      if (accepts?.({ before, label, value, after }) ?? true) found.push([start, end]);
    }
  }
  return found.sort((a, b) => a[0] - b[0]);
}

/** The text with its tokens, keys and passwords replaced. Prose, hashes and ids stay. */
export function redact(text: string): string {
  let [masked, at] = ["", 0];
  for (const [start, end] of findSecrets(text)) {
    if (start > at || !masked) masked += text.slice(at, start) + REDACTED;
    at = Math.max(at, end);
  }
  return masked + text.slice(at);
}

/** The numbers of the lines on which `redact` would mask something, from 1. */
export function secretLines(text: string): number[] {
  let [line, at] = [1, 0];
  const lines = findSecrets(text).map(([start]) => {
    line += text.slice(at, start).split("\n").length - 1;
    at = start;
    return line;
  });
  return [...new Set(lines)];
}
