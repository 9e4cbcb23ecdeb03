import { MAX_JUDGED_LENGTH, type Rule, type Span } from "./rule.ts";
import { isLiteral, looksLikePassword, looksRandom } from "./values.ts";

const NAME_PARTS = ["pass", "pw", "secret", "token", "key", "auth", "credential", "salt"];
/** The end of a telling name, then `=`, `:`, `:=`, `=>` or a type and `=`. The whole name is captured looking back. */
const NAME_AND_SIGN =
  /[\w-]{0,30}(?![\w-])(?<=(?<name>[\w-]{1,60}))(?:\\?["'`]|\*\*)?\]?(?<sign>[ \t]{0,40}(?:: ?&?[sS]tr(?:ing)? ?=|:=|=>|=(?![=~])|:(?![:/])(?:\*\*(?= ))?)[ \t]{0,40})/;
const ASSIGNMENT = new RegExp(`(?:${NAME_PARTS.join("|")})${NAME_AND_SIGN.source}`, "gi");
/** Where a bare value ends in a line, a URL, a connection string, a list or a call. */
const VALUE_END = /[\s"'`]|[&;,][\w .-]{1,40}=|\\n|[,;)}\]\\]{1,4}(?=[\s"'`]|$)/g;
const MIN_PASSWORD = 4;
const MIN_SECRET = 8;
/** A longer value that is no secret is not searched for further assignments, which keeps the search linear. */
const MAX_RESCAN = 200;

const STAGE = "(?:_?\\d+|_(?:prod|production|live|dev|staging|test|old|new|value|base))?$";
const PASSWORD_NAME = new RegExp(
  `(?:pass_?(?:word|wd|phrase|code)|(?:^|_)(?:pwd?)|(?<!first|second|last|next|single|one|two|multi|render|should|must|by|all|to)_pass)${STAGE}`,
);
const SECRET_NAME = new RegExp(
  `(?:secret|token|credentials?|(?:^|_)(?:auth|authorization|salt|pass)|(?:api|access|secret|private|signing|encryption|master|license|account|auth|app|admin|service|role|subscription|session|client|hmac|jwt)_?key(?:_data)?)${STAGE}`,
);
const HARMLESS_NAME =
  /(?:^|_)(?:public|pub|publishable|cache|idempotency|primary|foreign|sort|partition|page|next|continuation|s3|object)_|(?:author|keyword|tokeniz|passed)|_(?:id|ids|name|path|file|dir|url|uri|hash|sha|type|count|usage|limit|at|env|arn)$/;
/** A call, an index, a generic type, a path through objects, a file or a URL. */
const CODE =
  /^[*&!@:]?[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*){0,9}(?:!?\(|\[|<|\{)|^[*&!]?[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*){1,9}!?$/;
const ENV_NAME = /^[A-Z]+(?:_[A-Z]+){1,9}$/;
/** A field or header name, as in `apiKey: "x-api-key"` and `ACCESS_TOKEN = "access_token"`. */
const NAMES_ITSELF =
  /^(?:x-)?(?:api|access|refresh|auth|id|client|current|new|csrf)[-_]?(?:key|token|secret|password)$/i;
const LOCATION = /^(?:~|\.{0,2})\/[\w.-]+(?:\/|$)|^\w+:\/\/|^arn:/;

interface Assignment {
  name: string;
  sign: string;
  value: string;
  quoted: boolean;
  endsLine: boolean;
}

/** `NAME=value` and its kin in shells, `.env` files, URLs, JSON, YAML, TOML, headers and source code. */
export const ASSIGNMENTS: Rule = { hints: NAME_PARTS, find: findAssignments };

function findAssignments(text: string): Span[] {
  const spans: Span[] = [];
  ASSIGNMENT.lastIndex = 0;
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const { name = "", sign = "" } = match.groups ?? {};
    const { start, end, quoted } = findValue(text, ASSIGNMENT.lastIndex);
    const endsLine = /^ *(?:$|\n|#)/.test(text.slice(end, end + 9));
    const found = isSecret({
      name,
      sign,
      value: text.slice(start, Math.min(end, start + MAX_JUDGED_LENGTH)),
      quoted,
      endsLine,
    });
    if (found) spans.push({ start, end });
    if (found || end - start > MAX_RESCAN) ASSIGNMENT.lastIndex = end;
  }
  return spans;
}

function findValue(text: string, from: number): Span & { quoted: boolean } {
  const [opening, quote] = /^[bru]?(\\?["'`])/.exec(text.slice(from, from + 3)) ?? [];
  if (opening && quote) {
    const start = from + opening.length;
    let end = start;
    while (end < text.length && text[end] !== "\n" && !text.startsWith(quote, end))
      end += text[end] === "\\" && text[end + 1] !== "\n" ? 2 : 1;
    return { start, end: Math.min(end, text.length), quoted: true };
  }
  VALUE_END.lastIndex = from;
  return { start: from, end: VALUE_END.exec(text)?.index ?? text.length, quoted: false };
}

function isSecret(assignment: Assignment): boolean {
  const { value, quoted, sign } = assignment;
  const name = assignment.name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replaceAll("-", "_")
    .toLowerCase();
  if (!isLiteral(value) || HARMLESS_NAME.test(name) || ENV_NAME.test(value)) return false;
  if (!quoted && sign.startsWith("= ")) return false;
  if ((LOCATION.test(value) || isCode(assignment)) && !isKeyLike(assignment)) return false;
  if (value.includes(" ")) return (PASSWORD_NAME.test(name) || name.endsWith("secret")) && isPassphrase(value);
  if (PASSWORD_NAME.test(name)) return value.length >= MIN_PASSWORD && (looksLikePassword(value) || isData(assignment));
  if (!SECRET_NAME.test(name) || `${assignment.name}${sign}` === "PASS: ") return isKeyLike(assignment);
  if (value.length < MIN_SECRET || /^[\d.,_]+[kKmM]?$/.test(value)) return false;
  return (
    looksLikePassword(value) || (!/^_*(?:token|auth|authorization|pass|credentials)$/.test(name) && isData(assignment))
  );
}

/** Passwords in a `.env` file hold dots and brackets too. */
function isCode(assignment: Assignment): boolean {
  const { value, quoted } = assignment;
  if (quoted || !CODE.test(value)) return false;
  return !isEnvironment(assignment) || /^\D*$|[([)]$|\benv\./.test(value);
}

function isEnvironment({ name, sign }: Assignment): boolean {
  return sign === "=" && name === name.toUpperCase();
}

/** Whether a plain word is the value itself, and not a variable or the start of a sentence. */
function isData(assignment: Assignment): boolean {
  const { sign, value, quoted, endsLine } = assignment;
  if (NAMES_ITSELF.test(value) || /\P{ASCII}/u.test(value)) return false;
  if (quoted || isEnvironment(assignment)) return true;
  const isVariable = /^[a-z]+(?:[A-Z_][a-z]+){1,9}$|^(?:[A-Z][a-z]+){2,9}$/.test(value);
  return !isVariable && (sign === "=" || (sign.trim() === ":" && endsLine));
}

/** Several words are more often a label or a message than a secret. */
function isPassphrase(value: string): boolean {
  return /^[a-z\d]/.test(value)
    ? !/password|secret|required|must|[:.?]$/.test(value)
    : value.split(" ").some(looksLikePassword);
}

/** Under a vague name (`key`, `SECRET_THING`) only a random value counts, and a hash only in a variable or URL. */
function isKeyLike({ sign, value }: Assignment): boolean {
  const isHash = /^[a-f\d-]+$/.test(value);
  return /^[\w+/=.-]+$/.test(value) && looksRandom(value) && (!isHash || sign === "=");
}
