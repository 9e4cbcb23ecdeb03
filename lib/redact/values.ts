/** `$NAME`, `${NAME}`, `$(command)`, `%s`, `%NAME%` and templates. */
const REFERENCE = /^\\?\$(?:\(|\d$|(?:[A-Z_][A-Z\d_]*|[A-Za-z_]+\d?)\b(?![!@#%^&*]))|^%(?:[sdvq]$|\(|\w+%)|[$#{]\{/;
/** Something in brackets, only punctuation, or a value that is already masked or shortened. */
const STAND_IN = /^[{<[(](?:\D*$|.*[}>\])])|^[^\p{L}\d]*$|\*{3}|x{5}|X{5}|\.{3}|…|REDACTED/u;
/** A placeholder that the reader is meant to replace. */
const PLACEHOLDER_WORD =
  /(?:^|[-_ ])(?:your|placeholder|example|dummy|fake|redacted|change[-_]?me|replace[-_]?me|todo|x{3,})(?:$|[-_ ])|(?:^|[-_ ])here$/i;
/** A type, a constant, or a word such as "password" in place of a real value. */
const KEYWORD =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|empty|unset|set|str|string|text|varchar|bytes|int|number|bool|boolean|any|unknown|object|required|optional|missing|invalid|hidden|include|omit|same-origin|inherit|read|write|await|new|value|pass|pwd|password|passwd|passphrase|secret|token|key|api[-_]?key)$/i;

/** Single quotes do not expand `$`, so inside them only what is clearly meant for a later expansion is a reference. */
const QUOTED_REFERENCE =
  /^\$(?:\(|\d$|[A-Z]+(?:_[A-Z\d]+)+$|(?:[a-z]+_)*(?:password|token|secret|key|PASSWORD|TOKEN|SECRET|KEY)$)|^%(?:[sdvq]$|\(|\w+%)|[$#{]\{/;
/** A label, a message or a description. */
const ABOUT_A_PASSWORD =
  /pass(?:word|phrase|wort|e\b)|\b(?:required?|must|should|enter|invalid|incorrect|missing|optional|characters?|string|cannot|provided?|used|from|not|error|failed|default|stored|see|same as)\b|^[A-Z].*\.$|[:?]$/i;

/** `quote` is the quote that surrounded the value. */
export function isLiteral(value: string, quote = ""): boolean {
  const reference = quote === "'" ? QUOTED_REFERENCE : REFERENCE;
  return !reference.test(value) && !STAND_IN.test(value) && !PLACEHOLDER_WORD.test(value) && !KEYWORD.test(value);
}

/** Whether the value looks machine-generated. Names that people choose have longer runs of one kind of character. */
export function looksRandom(value: string): boolean {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return value.length >= 16 && !/(?:[-_/][a-z]{3,}){2}[-_/]/.test(value) && runs.join("").length < runs.length * 3.2;
}

/** Whether the value looks like a password and not like an ordinary word. */
export function looksLikePassword(value: string, quote = ""): boolean {
  const isMixed = /[A-Za-z]/.test(value) && /\d|[!@#$%^&*+]./.test(value);
  return value.length >= 6 && (isMixed || /^\d+$/.test(value) || looksRandom(value)) && isLiteral(value, quote);
}

/**
 * Like `looksRandom`, for places where a key is expected. It may be shorter, have punctuation, or use only one case.
 */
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

/** Whether several words are a passphrase. In a variable they usually are; elsewhere they may be a label or message. */
export function isPassphrase(value: string, isVariable: boolean): boolean {
  // A leading space means that the quote closed the name, as in a sentence about `Password:` prompts.
  if (value.startsWith(" ")) return false;
  if (isVariable) return !/\b(?:password|required|must|invalid)\b.*[:.?]$|^(?:Enter|Invalid|Password)\b/i.test(value);
  const isSentence = /^\p{Lu}\p{Ll}* \p{Ll}|^\P{ASCII}/u.test(value) && value.split(" ").length < 4;
  return !ABOUT_A_PASSWORD.test(value) && (!isSentence || value.split(" ").some((word) => looksLikePassword(word)));
}
