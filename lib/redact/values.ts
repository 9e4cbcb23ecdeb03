/** `$NAME`, `${NAME}`, `$(command)`, `%s`, `%NAME%` and templates. */
const REFERENCE = /^\\?\$(?:\(|\d$|(?:[A-Z_][A-Z\d_]*|[A-Za-z_]+\d?)\b(?![!@#%^&*]))|^%(?:[sdvq]$|\(|\w+%)|[$#{]\{/;
/** Something in brackets, only punctuation, or a value that is already masked or shortened. */
const STAND_IN = /^[{<[(](?:\D*$|.*[}>\])])|^[^\p{L}\d]*$|\*{3}|x{5}|X{5}|\.{3}|…|REDACTED/u;
/** An invitation to fill something in. */
const PLACEHOLDER_WORD =
  /(?:^|[-_ ])(?:your|placeholder|example|dummy|fake|redacted|change[-_]?me|replace[-_]?me|here|todo|x{3,})(?:$|[-_ ])/i;
/** A type, a constant, or the name of the thing in place of the thing. */
const KEYWORD =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|empty|unset|set|str|string|text|varchar|bytes|int|number|bool|boolean|any|unknown|object|required|optional|missing|invalid|hidden|include|omit|same-origin|inherit|read|write|await|new|value|pass|pwd|password|passwd|passphrase|secret|token|key|api[-_]?key)$/i;

export function isLiteral(value: string): boolean {
  return !REFERENCE.test(value) && !STAND_IN.test(value) && !PLACEHOLDER_WORD.test(value) && !KEYWORD.test(value);
}

/** Whether a machine rather than a person made it up: names keep to one kind of character for longer. */
export function looksRandom(value: string): boolean {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return value.length >= 16 && !/(?:[-_/][a-z]{3,}){2}[-_/]/.test(value) && runs.join("").length < runs.length * 3.2;
}

/** Whether it could not be a word of the sentence around it. */
export function looksLikePassword(value: string): boolean {
  const isMixed = /[A-Za-z]/.test(value) && /\d|[!@#$%^&*+]./.test(value);
  return value.length >= 6 && (isMixed || /^\d+$/.test(value) || looksRandom(value)) && isLiteral(value);
}
