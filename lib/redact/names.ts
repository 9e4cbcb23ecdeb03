/** Every name that suggests a secret contains one of these. */
export const NAME_PARTS = ["pass", "pw", "secret", "token", "key", "auth", "cred", "salt", "mnemonic", "psk"];

/**
 * What a name suggests about its value. A `password` or a `secret` is recognised by its last word. A `likely` name has
 * a suffix or is run together, as in `DB_PASSWORD_REPLICA` and `SMTPPASS`. A `key` is any other `…_KEY`, and `vague` is
 * everything else.
 */
export type NameKind = "password" | "secret" | "likely" | "key" | "vague" | "harmless";

const STAGE = "(?:_?\\d+|_(?:prod|production|live|dev|staging|test|old|new|value|base))?$";
const PASSWORD = "pass_?(?:word|wd|phrase|code)|(?:^|_)(?:pwd?|psk|mnemonic)|requirepass|(?:bind|root)pw|masterauth";
const PASS = "(?<!first|second|last|next|single|one|two|multi|render|should|must|by|all|to|tests?|did|will)_pass";
const KEY =
  "(?:api|access|secret|private|signing|encryption|master|license|account|auth|app|admin|service|role|subscription|session|client|hmac|jwt)_?key";
const PASSWORD_NAME = new RegExp(`(?:${PASSWORD}|${PASS})${STAGE}`);
const SECRET_NAME = new RegExp(
  `(?:secret(?:_?(?:string|binary|text))?|token|credentials?|(?:^|_)(?:auth|authorization|salt|pass|creds)|${KEY}(?:_data)?)${STAGE}`,
);
const LIKELY_NAME = new RegExp(
  `(?:${PASSWORD}|${PASS}|secret|token|${KEY})_|passw(?:or)?d|secret(?!ar)|api_?key|(?:(?<!by|com|sur|over|under|low|high|tres|sub|_)pass|(?<!old)pwd?)(?:${STAGE}|_)|(?:passwords|tokens|${KEY}s)$`,
);
const KEY_NAME = /[a-z\d]_?keys?(?:_|\d*$)/;
/** A name of something public, or of a fact about a secret. */
const HARMLESS_NAME =
  /(?:^|_)(?:public|pub|publishable|idempotency|foreign|sort|partition|page|next|continuation|s3|object)_?(?:key|token)|author(?!iz)|keyword|tokeniz|passed|passwordless|_(?:id|ids|name|path|file|dir|url|uri|hash|sha|type|count|usage|limit|at|env|arn)$/;
const ABOUT_A_SECRET =
  /(?:pass|pwd?|secret|token|key).*_(?:len|length|min|max|size|ttl|expir\w*|timeout|lifetime|age|days|policy|regexp?|pattern|rules?|field|label|hint|prompt|placeholder|header|prefix|suffix|format|mode|method|algo\w*|encod\w*|hashers?|error|message|msg|text|title|enabled|required|reset|version|ref|var|source|store|provider|backend|manager|engine|endpoint|host|port|region|issuer|audience|scopes?|command|cmd|param|column|class|kind|auth\w*|stdin|budget|chars|fingerprint|location|status)(?:_|$)/;

export function classifyName(name: string): NameKind {
  const words = toWords(name);
  if (HARMLESS_NAME.test(words)) return "harmless";
  if (PASSWORD_NAME.test(words)) return "password";
  if (SECRET_NAME.test(words)) return "secret";
  if (ABOUT_A_SECRET.test(words)) return "vague";
  if (LIKELY_NAME.test(words)) return "likely";
  return KEY_NAME.test(words) ? "key" : "vague";
}

/** Whether it is written as environment variables and constants are. */
export function isCapitals(name: string): boolean {
  return name === name.toUpperCase();
}

function toWords(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[- .]/g, "_")
    .toLowerCase();
}
