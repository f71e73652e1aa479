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
