import { classifyName, isCapitals, type NameKind } from "./names.ts";
import { REDACTED } from "./rule.ts";
import { isLiteral, isPassphrase, looksGenerated, looksLikePassword, looksRandom } from "./values.ts";

const MIN_PASSWORD = 4;
const MIN_SECRET = 8;

/** A call, an index, a generic type, a path through objects, a file or a URL. */
const CODE =
  /^[*&!@:]?[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*){0,9}(?:!?\(|\[|<|\{)|^[*&!]?[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*){1,9}!?$/;
const ENV_NAME = /^[A-Z]+(?:_[A-Z]+){1,9}$/;
/** A field or header name, as in `apiKey: "x-api-key"` and `ACCESS_TOKEN = "access_token"`. */
const NAMES_ITSELF =
  /^(?:x-)?(?:api|access|refresh|auth|id|client|current|new|csrf)[-_]?(?:key|token|secret|password)$/i;
const LOCATION = /^(?:~|\.{0,2})\/[\w.-]+(?:\/|$)|^\w+:\/\/|^arn:/;
const VARIABLE = /^[a-z]+(?:[A-Z_][a-z]+){1,9}$|^(?:[A-Z][a-z]+){2,9}$/;
/** Names that code often uses for other things, and names with a space, which may be words of a sentence. */
const COMMON_NAME = /^_*(?:token|auth|authorization|pass|credentials|creds)$| /i;

export interface Pair {
  name: string;
  /** The operator between the name and the value, if it is an assignment. */
  sign: string;
  value: string;
  /** The quote that opens the value, or an empty string. */
  quote: string;
  /** Whether the layout makes a plain word the value itself, and not a variable or the start of a sentence. */
  isData: boolean;
}

/** Whether a value is a secret, judged by its name and its form. All layouts share this test. */
export function isSecretPair(pair: Pair): boolean {
  const { name, value, quote, sign } = pair;
  if (value.length < MIN_PASSWORD) return false;
  const kind = classifyName(name);
  if (kind === "password" && isOddPassword(pair)) return true;
  if (kind === "harmless" || !isLiteral(value, quote) || ENV_NAME.test(value)) return false;
  if (isKeyLike(pair, kind)) return true;
  if (kind === "key" || kind === "vague" || LOCATION.test(value) || isCode(pair)) return false;
  if (value.includes(" ")) return takesWords(name, kind) && isPassphrase(value, isCapitals(name));
  if (kind === "password") return looksLikePassword(value, quote) || isPlainValue(pair);
  if (`${name}${sign}` === "PASS: " || /^[\d.,_]+[kKmM]?$/.test(value)) return false;
  if (kind === "likely" && /pass|pw/i.test(name) && (isCapitals(name) || hasStage(name)))
    return looksLikePassword(value, quote) || isPlainValue(pair);
  if (value.length < MIN_SECRET) return false;
  if (kind === "likely")
    return isEnvironment(pair) ? isPlainValue(pair) : looksLikePassword(value, quote) && pair.isData;
  return looksLikePassword(value, quote) || (!COMMON_NAME.test(name) && isPlainValue(pair));
}

/** A password that begins like a template, a path or a bracket, but has characters that none of those would. */
function isOddPassword({ value, quote, sign }: Pair): boolean {
  const hasAllKinds = [/[a-z]/i, /\d/, /[!@#%^&*]./].every((kind) => kind.test(value));
  return (
    (quote !== "" || sign === "=") &&
    hasAllKinds &&
    /^(?:\$\{[^}\s]*|\/[^\s\\]*|[<[(]\w+[>\])][^\s\\]+)$/.test(value) &&
    !value.includes(REDACTED)
  );
}

function hasStage(name: string): boolean {
  return /(?:pass|pw)[a-z]*[_-](?:prod|stag|dev|live|admin|root|replica|db|ro\b|rw\b)/.test(name);
}

function takesWords(name: string, kind: NameKind): boolean {
  if (kind === "password" || /secret(?:_?key)?$/i.test(name)) return true;
  return isCapitals(name) && /PASS|SECRET|_KEY/.test(name) && name !== "PASS";
}

/** Passwords in a `.env` file hold dots and brackets too. */
function isCode(pair: Pair): boolean {
  const { value, quote } = pair;
  if (quote || !CODE.test(value)) return false;
  return !isEnvironment(pair) || /^\D*$|[([)]$|\benv\./.test(value);
}

function isEnvironment({ name, sign }: Pair): boolean {
  return sign === "=" && isCapitals(name);
}

function isPlainValue(pair: Pair): boolean {
  const { value, quote, isData } = pair;
  if (NAMES_ITSELF.test(value)) return false;
  // Text outside ASCII is usually a translated label.
  return isEnvironment(pair) || (isData && !/\P{ASCII}/u.test(value) && (quote !== "" || !VARIABLE.test(value)));
}

/** Under a vague name, such as `key`, only a random value counts, and a hash only in a variable or URL. */
function isKeyLike(pair: Pair, kind: NameKind): boolean {
  const { name, sign, value } = pair;
  if (/^(?:cache|primary)[_-]?[kK]ey$/.test(name) && /^[a-f\d-]+$/.test(value)) return false;
  if (kind !== "vague" && /key/i.test(name) && !isCode(pair) && !LOCATION.test(value) && looksGenerated(value))
    return true;
  const isHash = /^[a-f\d-]+$/.test(value);
  return /^[\w+/=.-]+$/.test(value) && looksRandom(value) && (!isHash || sign === "=");
}
