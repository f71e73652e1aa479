export const REDACTED = "[redacted]";

/** One kind of secret. The pattern's first group is a label that stays, and the rest is masked. */
interface Rule {
  /** Text that has none of these, in lower case, never pays for compiling the pattern. */
  cues: string[];
  pattern: RegExp;
  /** Tells a secret from the prose, name or placeholder that may stand in the same place. */
  accepts?(value: string, label: string, rest: string): boolean;
}

/** Stands for a secret and is none: a variable, a call, a file, an example or an earlier mask. */
const STAND_INS = [
  /^(?:[<[{(]|\$[{(]|\$[A-Za-z_]\w*$|\$env:|%\w+%|~?\.{0,2}\/\w+\/|[A-Z]:\\|\w+:\/\/)/,
  /^[A-Z]+(?:_[A-Z\d]+)+$|^[\w.$]+(?:\(|\[["'])|^[a-z_]+(?:\??\.[A-Za-z_]+)+!?$/,
  /^[\w.~-]*(?:\/[\w.-]+)+\.[a-z]{1,5}$/,
  /\.\.\.|…|\*\*\*|•••|xxxx|^your|[_-]here$|placeholder|redacted/i,
  /^(?:true|false|null|none|nil|undefined|yes|no|n\/a|tb[ad]|todo|str|string|text|required)$/i,
  /^(?:optional|unknown|unchanged|same|empty|pass|passw(?:or)?d|pwd|secret|token)$/i,
];

function isLiteral(value: string): boolean {
  return !STAND_INS.some((standIn) => standIn.test(value));
}

/** Random text has long runs that mix letters and digits, or both cases. Names have neither. */
function looksRandom(value: string): boolean {
  return value.split(/[^A-Za-z\d]/).some((run) =>
    run.length >= 8 && /\d[A-Za-z]+\d|[A-Za-z]\d+[A-Za-z]/.test(run) ||
    run.length >= 16 && (run.match(/[a-z][A-Z]/g)?.length ?? 0) * 5 >= run.length
  );
}

/** Letters with a digit or a symbol, which no word, date, version or count has. */
function looksLikePassword(value: string): boolean {
  return /^[!-~]{5,}$/.test(value) && /[a-z]/i.test(value) && /[\d@#$%^&*]|!./.test(value) &&
    !/^(?:v?\d[\d.]*[-+]?[a-z]*|[a-z]+(?:[-/][a-z\d]+)+|(?:sha|md|argon|aes|utf|base)\d\w*)$/i
      .test(value);
}

function isKey(value: string): boolean {
  return isLiteral(value) && looksRandom(value);
}

/** What follows `password:` is one, unless it is the start of a sentence. */
function isPassword(value: string, label: string, rest: string): boolean {
  const alone = /["'`=]$/.test(label) || /^[.,;]?[ \t]*(?:$|[|#(/])/.test(rest);
  return isLiteral(value) && (looksLikePassword(value) || alone && /^[ -~]{4,}$/.test(value));
}

/** `API_TOKEN=word` is always an assignment. `Design token: blue-500` may be prose. */
function isAssignedKey(value: string, label: string): boolean {
  const isSetting = /(?:SECRET|_TOKEN|(?:API|SECRET|ACCESS)_?KEY)=["']?$/.test(label);
  const isNamed = /secret|api.?key|access.?(?:key|token)|auth.?token/i.test(label);
  return isLiteral(value) &&
    (looksRandom(value) || isSetting || isNamed && looksLikePassword(value));
}

/** A label's end, then `:`, `=` or a table's bar, with any emphasis around them. */
const ASSIGNED = String.raw`["'*\`]{0,3} {0,9}(?::=|=>|[:=：|])\*{0,2}[ \t]{0,20}`;
const BARE = String.raw`[^\s"'\`|=][^\s"'\`|]{1,500}[^\s"'\`|.,;)*]`;
const PASSWORD_NAMES = ["password", "passwd", "passphrase", "passcode", "passwort", "kennwort"]
  .concat(
    "contraseña",
    "senha",
    "mot de passe",
    "пароль",
    "密码",
    "密碼",
    "パスワード",
    "비밀번호",
  );
const PASSWORD = String.raw`(?:${PASSWORD_NAMES.join("|")}|\bpwd?|_pwd?|_pass|(?<![\w-] ?)pass)`;
const PASSWORD_CUES = [...PASSWORD_NAMES, "pw", "_pass", "pass:", "pass="];

const PREFIXES = "sk- sk_ rk_ npm_ hf_ pypi- gsk_ xai- pplx- ntn_ lin_api_ dop_v1_ shpat_ ghp_ " +
  "gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xoxb- xoxp- xoxa- xoxs- xapp- whsec_ AIza GOCSPX- " +
  "ya29. SG. sbp_ sb_secret_ tvly- nvapi- figd_ dckr_pat_ tskey- AGE-SECRET-KEY-";

function rules(): Rule[] {
  const rule = (cues: string[], pattern: RegExp | string, accepts?: Rule["accepts"]): Rule => ({
    cues,
    pattern: typeof pattern === "string" ? new RegExp(pattern, "gi") : pattern,
    accepts,
  });
  const prefixes = PREFIXES.split(" ");
  const provider = `()(?<![\\w-])(?:${prefixes.join("|").replaceAll(".", "\\.")})[\\w.-]{15,}\\w`;
  return [
    rule(
      ["private key"],
      /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[^-]*(?:-(?!----)[^-]*){0,20}-----END [A-Z ]{0,50}-----|(?:(?:\s|\\n){1,9}[\w+/=]{16,}){1,200})/g,
    ),
    rule(PREFIXES.toLowerCase().split(" "), new RegExp(provider, "g"), looksRandom),
    rule(["akia", "asia"], /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g),
    rule(["eyj"], /()(?<![\w-])eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*/g),
    rule([":aa"], /((?<!\d)\d{8,10}:)AA[\w-]{33}/g),
    rule(["@"], /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,200}(?=@)/g, isLiteral),
    rule(
      ["hooks"],
      /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
      isKey,
    ),
    rule(
      ["bearer", "authorization"],
      /(\b(?:Bearer|Authorization["']?: *["']?(?:Basic|Token)) +)[\w.~+/=-]{8,}/gi,
      (value) => isKey(value) || value.endsWith("="),
    ),
    rule(
      ["curl ", "mysql", "sshpass", "--pass"],
      /(\bcurl (?:[^\n]{0,200}? )?(?:-u|--user) +["']?[^\s:]{1,100}:|\bmysql\w* (?:[^\n]{0,200}? )?-p|\bsshpass -p ?["']?|--password ["']?)[^\s"'`]{4,}/g,
      (value, label, rest) =>
        label.startsWith("--") ? isPassword(value, label, rest) : isLiteral(value),
    ),
    rule(PASSWORD_CUES, `(${PASSWORD}${ASSIGNED}(["'\`]))(?:(?!\\2).){4,200}(?=\\2)`, isPassword),
    rule(
      PASSWORD_CUES,
      `(${PASSWORD}${ASSIGNED})${BARE}`,
      // In a table, the next cell may be another column's title.
      (value, label, rest) =>
        isPassword(value, label, rest) && (!label.includes("|") || looksLikePassword(value)),
    ),
    rule(
      ["passphrase"],
      /(\bpassphrase[:=] {0,3})(?![^\n]{0,200}\b(?:ask|see|in|the|same|is|to|not?|for)\b)[a-z]{2,12}(?: [a-z]{2,12}){2,11}$/gim,
    ),
    rule(
      ["pass", "pw "],
      `(\\b(?:password|passphrase|pw)(?: for [^\\n.]{1,30}?)? (?:is|was|(?:\\w+ )?to) (?:now )?["'\`]?)${BARE}`,
      (value) => isLiteral(value) && looksLikePassword(value),
    ),
    rule(
      ["secret", "token", "key", "credential"],
      `((?:secret|token|credentials?|(?:api|access|auth|private|secret|license|account|signing|encryption|master|app|role)[ _-]?key|[?&]key)(?:${ASSIGNED}| is | )["'\`]?)[\\w.~+/=!@#$%^*-]{5,}[\\w=!]`,
      (value, label) =>
        /[:=：|]/.test(label)
          ? isAssignedKey(value, label)
          : isKey(value) && value.length >= 20 && !value.includes("/"),
    ),
  ];
}

let cached: Rule[] | undefined;

/** Where each secret starts and ends, in order. */
function findSecrets(text: string): [number, number][] {
  const lower = text.toLowerCase();
  const found: [number, number][] = [];
  for (const { cues, pattern, accepts } of cached ??= rules()) {
    if (!cues.some((cue) => lower.includes(cue))) continue;
    for (const { 0: whole, 1: label = "", index } of text.matchAll(pattern)) {
      const end = index + whole.length;
      const rest = text.slice(end, end + 40).split(/\r?\n/, 1)[0]!;
      if (accepts?.(whole.slice(label.length, label.length + 500), label, rest) ?? true) {
        found.push([index + label.length, end]);
      }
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
