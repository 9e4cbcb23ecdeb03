import { matchAt, type Value, valueAt } from "./read-value.ts";
import { REDACTED, type Rule, type Span } from "./rule.ts";
import { isLiteral, looksGenerated, looksLikePassword } from "./values.ts";

const VERB = "(?:set|put|add|create|update|insert|store|write|patch|edit|import|encrypt|rotate|change|reset|new)";
/** A subcommand that stores a secret, whatever the program: `secret set`, `put-secret-value`, `secrets:set`. */
const STORES_SECRET = [
  `(?:secrets?|credentials?|keyring|keychain|credstash|chamber|secret-tool|vault(?: kv)?|bao(?: kv)?)(?: versions?)?[ :]${VERB}`,
  `${VERB}(?: secret|[-_](?:\\w{1,20}-){0,2}(?:secret|password|passwd)(?:-value)?)`,
  "(?:op item|gopass|pass|lpass|bw) (?:create|edit|insert)|consul kv put|kms encrypt|ssm put-parameter|(?:Set|New)-\\w{0,20}Secret",
  "(?:pulumi|dotenvx) (?:config )?set(?=.{0,200}--secret)|(?:kubectl|oc) patch secret",
].join("|");
/** A subcommand that stores variables, many of which are secrets. */
const STORES_VARIABLE = `(?:env|config|variables?|vars)(?:[ :](?:set|add|put|create)|(?= --set))`;
/** A program or an option that reads a secret from its input. */
const READS_SECRET =
  "--[\\w-]{0,20}(?:password|passphrase|token|secret|key)-(?:stdin|fd)|--with-(?:token|api-key)|login|chpasswd|\\w{0,5}passwd|kinit|cryptsetup|kubeseal|credential approve|sudo -k?S";
/** A command whose last argument is the secret. */
const ENDS_IN_SECRET =
  "(?:vault|bao|wandb) login|operator unseal|(?:add-|ngrok )authtoken|rabbitmqctl (?:add_user|change_password)|redis-cli[^\\n|;&]{0,100} (?:AUTH|auth)|wpa_passphrase|mysqladmin[^\\n|;&]{0,100} password|sops (?:--)?set|encrypt_string|ConvertTo-SecureString";
const COMMAND = new RegExp(
  `(?<![\\w.$])(?:(?<last>${ENDS_IN_SECRET})|(?<secret>${STORES_SECRET})|(?<variable>${STORES_VARIABLE})|${READS_SECRET})(?=[\\s;)\`'"=]|$)`,
  "g",
);
const HINTS = [
  ..."secret credential keyring keychain credstash chamber vault passw passph login kinit cryptsetup kubeseal unseal".split(
    " ",
  ),
  ..."sops authtoken rabbitmqctl redis-cli encrypt put-parameter securestring -stdin --with-".split(" "),
  ...[
    "op item",
    "pass insert",
    "pass edit",
    "bw create",
    "kv put",
    "sudo -",
    "env set",
    "env add",
    "env put",
    "env create",
    "env:",
    "config set",
    "config:",
    "variable",
    "vars set",
  ],
];

const WORD =
  /(?:[ \t]|\\\n){1,200}((?:"(?:[^"\\]|\\[\s\S]){0,9999}"|'[^']{0,9999}'|\$\([^)\n]{0,300}\)|\\.|[^\s"'`|;&<>()\\]){1,9999})/y;
const MAX_WORDS = 40;
const VALUE_OPTION =
  /^(?:-[bwp]|--?(?:body|value|data|text|plaintext|payload|patch|string|secret-(?:string|binary|value)|string-value|(?:[a-z]+-){0,2}password|secretvalue|secret))$/i;
const SWITCH =
  /^(?:--(?:secret|overwrite|force|stage|sensitive|masked|secure|permanent|plaintext-only)|-AsPlainText|-Force|-[UfG])$/;
const FILE = /^(?:[@~]|\.{0,2}\/|fileb?:|-$)|\.(?:txt|json|ya?ml|pem|key|crt|env|toml)$/;
/** `echo` or `printf`, and then the pipeline up to the command. */
const PIPED_IN = /\b(?:echo(?: -[neE]+)*|printf(?: (["']?)%s(?:\\n)?\1(?= [^|]))?|cat <<<)(?= )/g;
const PIPELINE = /(?:\s|\\\n){0,200}\|(?!\|)(?:[^\n;&]|(?<=[\\|] ?)\n){0,300}$/y;
const HERE_STRING = / {0,9}<<</y;
const HERE_DOCUMENT =
  / {0,9}<<-? ?["']?([A-Za-z_]\w{0,40})["']?(?: {0,9}[|>&].{0,300})?\n([\s\S]+?)(?=\n[ \t]{0,40}\1\b|$)/dy;
/** A search, the message of a commit or a pull request, or Python's module `secrets`. */
const ONLY_MENTIONS = /\b(?:[ef]?grep|rg)\b[^|;&\n]*$|\s(?:-a?m|--(?:title|message|notes))[= ]["'][^"'\n]*$|\bfrom $/;
const REACH = 1000;

/** The values that a command stores as secrets or logs in with: its arguments, its input, and the variables behind them. */
export const SETTING_COMMANDS: Rule = { hints: HINTS, find: findGivenValues };

/** Whether the command line stores a secret, or is fed one. */
export function setsSecret(statement: string): boolean {
  // `matchAll` copies its pattern, which takes longer than the search.
  if (statement.search(COMMAND) === -1) return false;
  return [...statement.matchAll(COMMAND)].some(({ index, 0: found, groups }) => {
    if (/^\S*\s*$/.test(statement.slice(0, index)) && /^(?:echo|printf)/.test(statement)) return false;
    const isFed = /\||<</.test(statement.slice(Math.max(0, index - 100), index)) && isCommand(found, statement, index);
    return Boolean(groups?.secret ?? groups?.last) || found.startsWith("--") || (isFed && !found.startsWith("sudo"));
  });
}

function findGivenValues(text: string): Span[] {
  const spans: Span[] = [];
  COMMAND.lastIndex = 0;
  for (let match = COMMAND.exec(text); match; match = COMMAND.exec(text)) {
    const { last, secret, variable } = match.groups ?? {};
    if (!isCommand(match[0], text, match.index)) continue;
    const words = readWords(text, COMMAND.lastIndex);
    const given = last ? pickLast(words, last) : secret || variable ? pickValues(text, words, Boolean(secret)) : [];
    const end = words.at(-1)?.after ?? COMMAND.lastIndex;
    const values = [...given, ...findInput(text, match.index, end)];
    spans.push(...values.flatMap((value) => resolve(text, value, match.index)));
    COMMAND.lastIndex = Math.max(last || secret ? end : COMMAND.lastIndex, ...values.map((value) => value.end));
  }
  return spans;
}

/** `login` and `passwd` can also be search terms or parts of paths. */
function isCommand(found: string, text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 100), at);
  if (ONLY_MENTIONS.test(before)) return false;
  return !/^(?:login|\w*passwd)$/.test(found) || !/[/"'-]$/.test(before);
}

interface Word extends Value {
  /** Where it ends, with its closing quote. */
  after: number;
}

function readWords(text: string, from: number): Word[] {
  const words: Word[] = [];
  for (let match = matchAt(WORD, text, from); match && words.length < MAX_WORDS; match = WORD.exec(text)) {
    const word = match[1] ?? "";
    if (word.startsWith("#")) break;
    words.push({ ...unquote(text, WORD.lastIndex - word.length, WORD.lastIndex), after: WORD.lastIndex });
  }
  return words;
}

function unquote(text: string, start: number, end: number): Value {
  const quote = text.charAt(start);
  const isQuoted = /["']/.test(quote) && end - start > 1 && text[end - 1] === quote;
  return isQuoted ? valueAt(text, start + 1, end - 1, quote) : valueAt(text, start, end);
}

function pickValues(text: string, words: Word[], isSecret: boolean): Value[] {
  const values: Value[] = [];
  const plain: Word[] = [];
  for (const [index, word] of words.entries()) {
    const previous = words[index - 1]?.value ?? "";
    const option = /^-[\w-]+$/.test(previous) && !SWITCH.test(previous) ? previous : "";
    const [lead, name = ""] = /^(?:--from-literal=["']?)?([\w./:[\]-]+)=/.exec(word.value) ?? [];
    if (VALUE_OPTION.test(option) && !word.value.startsWith("--")) values.push(word);
    else if (/^-b[^\s=-]{4}/.test(word.value)) values.push(unquote(text, word.start + 2, word.end));
    else if (lead) {
      const isValue = name.startsWith("-")
        ? VALUE_OPTION.test(name)
        : !option || /literal|^--(?:set|env)$/.test(option);
      const end = word.end - Number(/=["']/.test(lead) && /["']/.test(text.charAt(word.end - 1)));
      if (isValue) values.push(unquote(text, word.start + lead.length, end));
    } else if (!option && !word.value.startsWith("-")) plain.push(word);
  }
  const positional = values.length === 0 ? pickPositional(plain) : [];
  const isMarked = isSecret || words.some(({ value }) => /^--(?:secret|secure|sensitive|masked)$/.test(value));
  return [...values, ...positional].filter(({ value }) => !FILE.test(value) && (isMarked || looksMadeUp(value)));
}

function looksMadeUp(value: string): boolean {
  return (
    !/^\w+:\/\/|\s/.test(value) &&
    (looksGenerated(value) || (looksLikePassword(value) && /[!#%^&*]\w|[A-Z].*[a-z].*\d/.test(value)))
  );
}

/** `NAME VALUE`, unless they are the words of a sentence or the type and the name of a secret. */
function pickPositional(words: Word[]): Value[] {
  const [name, value] = [words.at(-2), words.at(-1)];
  if (words.length === 1 && value?.quote && !/^[\w/-]+$/.test(value.value)) return [value];
  if (!name || !value || words.length > 3 || /^(?:generic|tls|docker-registry)$/.test(name.value)) return [];
  const isName = /[_:/-]\w|^[A-Z][A-Z\d]*$|[a-z][A-Z]/.test(name.value);
  const isStage = /^(?:production|preview|development|staging)$/.test(value.value);
  return !isStage && (value.quote || looksLikePassword(value.value) || (isName && words.length === 2)) ? [value] : [];
}

function pickLast(words: Word[], command: string): Value[] {
  const plain = words.filter(
    ({ value }, index) => !/^-|^\w+=/.test(value) && !/^--[\w-]+$/.test(words[index - 1]?.value ?? ""),
  );
  const word = plain.at(-1);
  const count = /rabbitmqctl|wpa_/.test(command) ? 2 : 1;
  return word && (word.quote || looksLikePassword(word.value) || plain.length === count) ? [word] : [];
}

/** What `echo`, a here-string or a here-document feeds to the command. */
function findInput(text: string, start: number, end: number): Value[] {
  if (matchAt(HERE_STRING, text, end))
    return readWords(` ${text.slice(HERE_STRING.lastIndex, end + REACH)}`, 0)
      .slice(0, 1)
      .map((word) => shift(word, HERE_STRING.lastIndex - 1));
  const from = Math.max(0, start - REACH);
  const before = text.slice(from, start);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const opening = /<<[^|]*\|[^;&]*$/.exec(line);
  const body = matchAt(HERE_DOCUMENT, text, opening ? start - opening[0].length : end)?.indices?.[2];
  if (body) return [valueAt(text, body[0], body[1], '"')];
  const echo = before.includes("|") ? [...before.matchAll(PIPED_IN)].at(-1) : undefined;
  const words = echo ? readWords(before, echo.index + echo[0].length) : [];
  const last = words.at(-1);
  return last && matchAt(PIPELINE, before, last.after) ? words.map((word) => shift(word, from)) : [];
}

function shift(value: Value, by: number): Value {
  return { ...value, start: value.start + by, end: value.end + by };
}

/** The value itself or, if it is a variable, the value that was last assigned to it. */
function resolve(text: string, given: Value, command: number): Span[] {
  const variable = given.quote === "'" ? undefined : /^\$\{?(\w+)\}?$/.exec(given.value)?.[1];
  if (!variable) return isGiven(given) ? [given] : [];
  const from = Math.max(0, command - REACH);
  const before = text.slice(from, command);
  const at = [...before.matchAll(new RegExp(`\\b${variable}=(?=\\S)`, "g"))].at(-1)?.index;
  if (at === undefined) return [];
  const start = at + variable.length + 1;
  const [assigned] = readWords(` ${before.slice(start)}`, 0);
  return assigned && isGiven(assigned) ? [shift(assigned, from + start - 1)] : [];
}

/** Here JSON and plain words also count as a value, and so does a text that is only partly masked. */
function isGiven({ value, quote }: Value): boolean {
  const rest = value.replaceAll(REDACTED, "");
  const isText = rest.includes(" ") && /^[\p{L}\d][^$]*$/u.test(rest);
  return isText || /^\s*\{\s*\\?"[^$]*$/.test(rest) || isLiteral(rest, quote);
}
