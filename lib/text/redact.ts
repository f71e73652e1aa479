export const REDACTED = "[redacted]";

/** Nearly all text fails this, and so never pays for compiling the patterns below. */
const SUSPECT = /[\w+/=-]{20}|:\/\/|pass|pw|secret|token|key|auth|bearer|-----|credential| -[up]/i;

/** The first group, where there is one, is the label that stays. */
const secrets = (): RegExp[] => [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[^-]*(?:-(?!----)[^-]*){0,20}-----END [A-Z ]{0,50}-----|(?:(?:\s|\\n){1,9}[\w+/=]{16,}){0,200})/g,
  /()\b(?:(?:[spr]k[-_]|npm_|hf_|pypi-|gsk_|xai-|pplx-|ntn_|lin_api_|dop_v1_|shpat_)(?=[\w-]{0,60}[\dA-Z]|[\w-]{0,12}[a-z]{20})|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|whsec_|AIza|ya29\.|SG\.)[\w.-]{15,}\w/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /()\beyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*/g,
  /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,200}(?=@)/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
  /(\b(?:Bearer|Authorization["']?: *["']?(?:Basic|Token)) +)(?=[\w.~+/-]{0,80}[\d=]|[\w.~+/-]{24})[\w.~+/=-]{8,}/gi,
  /(\bcurl\b[^\n]{0,200}? (?:-u|--user) +["']?[^\s:]{1,100}:|\bmysql\b[^\n]{0,200}? -p|\bsshpass -p ?|--(?:password|token|api-key|secret)[ =]|[A-Z]_?(?:PASSWORD|PASSWD|SECRET|_TOKEN|API_KEY)=)(?![$<])[^\s"']{4,}/g,
  /((?:password|passwd|passphrase|\bpwd?|[_-]pass)["']?(?:\*\*)? {0,3}[:=](?:\*\*)? {0,3})(?:"[^"\n]+"|'[^'\n]+'|(?![a-z]{1,12} [a-z]|[$<]|\[redacted)[^\s"']{3,})/gi,
  /((?:secret|token|credentials?|(?:api|access|private|secret|license|account|signing|encryption)[ _-]?key|_key)["']?(?:\*\*)? {0,3}[:=](?:\*\*)? {0,3}["'`]?)(?=[\w.~+/-]{0,80}\d|[\w.~+/-]{16})[\w.~+/=!@#$%^&*-]{8,}/gi,
  /(\b(?:password|passphrase|pw|token|secret|api key)\b[^\n.]{0,30}?\b(?:is|to|was) +(?:now +)?["'`]?|\bpassword +["'`]?)(?![$<])(?=[a-z]{0,60}[\d!@#$%^&*])[^\s"'`]{5,}[^\s"'`.,]/gi,
  /(\| {0,9}(?:password|secret|token|api key) {0,9}\| {0,9})(?=[a-z]{0,60}[\d!@#$%^&*])[^\s|]{5,}/gi,
  /(\bpassphrase[:=] {0,3})(?!ask |see |in |the |same |\[redacted)[a-z]{2,12}(?: [a-z]{2,12}){2,11}/gi,
];

/** What stands after a label and says where a secret is: a file, a variable or a field. */
const REFERENCE =
  /^(?:[\w.~-]{0,40}(?:\/[\w.-]{1,40}){1,9}\.[a-z]{1,5}|[A-Z]{2,20}(?:_[A-Z]{1,20}){1,9}|(?:config|settings|env|process|self|this)(?:\.[A-Za-z_]{1,40}){1,4})[.,;]?$/;

/** The text with its tokens, keys and passwords replaced. Commit hashes and ids stay. */
export function redact(text: string): string {
  if (!SUSPECT.test(text)) return text;
  return secrets().reduce(
    (rest, secret) =>
      rest.replace(
        secret,
        (whole, label: string) =>
          REFERENCE.test(whole.slice(label.length)) ? whole : label + REDACTED,
      ),
    text,
  );
}
