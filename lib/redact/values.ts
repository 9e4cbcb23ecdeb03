/** `$NAME`, `${NAME}`, `$(command)`, `%s`, `%NAME%` and templates. */
const REFERENCE = /^\\?\$(?:\(|\d$|(?:[A-Z_][A-Z\d_]*|[A-Za-z_]+\d?)\b(?![!@#%^&*]))|^%(?:[sdvq]$|\(|\w+%)|[$#{]\{/;
/** Something in brackets, only punctuation, or a value that is already masked or shortened. */
const STAND_IN = /^[{<[(](?:\D*$|.*[}>\])])|^[^\p{L}\d]*$|\*{3}|x{5}|X{5}|\.{3}|…|REDACTED/u;
/** An invitation to fill something in. */
const PLACEHOLDER_WORD =
  /(?:^|[-_ ])(?:your|placeholder|example|dummy|fake|redacted|change[-_]?me|replace[-_]?me|todo|x{3,})(?:$|[-_ ])|(?:^|[-_ ])here$/i;
/** A type, a constant, or the name of the thing in place of the thing. */
const KEYWORD =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|empty|unset|set|str|string|text|varchar|bytes|int|number|bool|boolean|any|unknown|object|required|optional|missing|invalid|hidden|include|omit|same-origin|inherit|read|write|await|new|value|pass|pwd|password|passwd|passphrase|secret|token|key|api[-_]?key)$/i;

/** Single quotes keep a `$` as it is, so only what is plainly meant for a later expansion is a reference there. */
const QUOTED_REFERENCE =
  /^\$(?:\(|\d$|[A-Z]+(?:_[A-Z\d]+)+$|(?:[a-z]+_)*(?:password|token|secret|key|PASSWORD|TOKEN|SECRET|KEY)$)|^%(?:[sdvq]$|\(|\w+%)|[$#{]\{/;
/** A label, a message or a description. */
const ABOUT_A_PASSWORD =
  /pass(?:word|phrase|wort|e\b)|\b(?:required?|must|should|enter|invalid|incorrect|missing|optional|characters?|string|cannot|provided?|used|from|not|error|failed|default|stored|see|same as)\b|^[A-Z].*\.$|[:?]$/i;

/** `quote` is the mark that the value stood in. */
export function isLiteral(value: string, quote = ""): boolean {
  const reference = quote === "'" ? QUOTED_REFERENCE : REFERENCE;
  return !reference.test(value) && !STAND_IN.test(value) && !PLACEHOLDER_WORD.test(value) && !KEYWORD.test(value);
}

/** Whether a machine rather than a person made it up: names keep to one kind of character for longer. */
export function looksRandom(value: string): boolean {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return value.length >= 16 && !/(?:[-_/][a-z]{3,}){2}[-_/]/.test(value) && runs.join("").length < runs.length * 3.2;
}

/** Whether it could not be a word of the sentence around it. */
export function looksLikePassword(value: string, quote = ""): boolean {
  const isMixed = /[A-Za-z]/.test(value) && /\d|[!@#$%^&*+]./.test(value);
  return value.length >= 6 && (isMixed || /^\d+$/.test(value) || looksRandom(value)) && isLiteral(value, quote);
}

/** Like `looksRandom`, for where a key is expected: it may be shorter, hold signs, or have letters of one case only. */
export function looksGenerated(value: string): boolean {
  if (
    value.length < 10 ||
    value.startsWith("/^") ||
    /\s|\.[a-z]{2,4}$|^[\d_.:TZ-]+$|(?:^|[-_/:.])[a-z]{4,}[-_/:.][a-z]{3,}(?:$|[-_/:.])/i.test(value)
  )
    return false;
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const longest = value.split(/[-_/:.]/).reduce((a, b) => (b.length > a.length ? b : a));
  const letters = longest.replace(/[^a-z]/gi, "");
  const isUnspeakable = letters.length >= 14 && letters.replace(/[^aeiou]/gi, "").length < letters.length / 4;
  const hasDigitsWithin = (longest.match(/[a-z]\d+(?=[a-z!@#$%^&*+])/gi) ?? []).length >= 2;
  return (
    looksRandom(value) ||
    isUnspeakable ||
    hasDigitsWithin ||
    (longest.length >= 10 && runs.join("").length < runs.length * 2.5)
  );
}

/** Several words under a password's name. In a variable they are the value; elsewhere they may be a label or a message. */
export function isPassphrase(value: string, isVariable: boolean): boolean {
  // The quote before it closed the name, as in a sentence about `Password:` prompts.
  if (value.startsWith(" ")) return false;
  if (isVariable) return !/\b(?:password|required|must|invalid)\b.*[:.?]$|^(?:Enter|Invalid|Password)\b/i.test(value);
  const isSentence = /^\p{Lu}\p{Ll}* \p{Ll}|^\P{ASCII}/u.test(value) && value.split(" ").length < 4;
  return !ABOUT_A_PASSWORD.test(value) && (!isSentence || value.split(" ").some((word) => looksLikePassword(word)));
}
