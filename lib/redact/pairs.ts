import { isSecretPair } from "./judge-pair.ts";
import { classifyName, isCapitals, NAME_PARTS } from "./names.ts";
import { lineBefore, matchAt, readIndented, readValue, type Value, valueAt } from "./read-value.ts";
import type { Rule, Span } from "./rule.ts";
import { isLiteral, looksLikePassword } from "./values.ts";

/** Matches the end of a name that may suggest a secret. A lookbehind captures the whole name. */
const NAME = new RegExp(
  `(?:${NAME_PARTS.join("|")})[\\w-]{0,30}(?![\\w-])(?<=((?:(?:api|access|secret|private|license) )?[\\w-]{1,60}))`,
  "gi",
);
/** `=`, `:`, `:=`, `=>`, `?=`, `<-`, a type and `=`, or the `:-` of a shell's default. */
const SIGN =
  /(?:\\?["'`]|\*\*)?\]?([ \t]{0,40}(?:: ?&?[sS]tr(?:ing)? ?=| string =|[:?]=|(?:\|\|)=|=>|<- |(?<=[A-Z]):-(?=\w)|=(?![=~])|：|:(?![:/])(?:\*\*(?=\s))?)[ \t]{0,40})/y;
const BLOCK_SCALAR = /[|>][+-]?\d? *\n/y;
/** The text that leads up to a value on the next line, which may be in a code fence. */
const NEXT_LINE = /(?:[(\\]|# .{0,200})? {0,9}\n\n?(?: {0,40}```\w{0,20}\n)?[ \t]{0,80}/y;
const LINE_END = /["'`]{0,3}[,;]?[ \t]{0,80}(?:$|\n|\\n|#)/y;
const WORDS_TO_LINE_END =
  /[\p{L}\d][^\s=:(){}<>|;,"`/]{0,40}(?: [\p{L}\d][^\s=:(){}<>|;,"`/]{0,40}){1,23}(?= *(?:$|\n| #))/uy;
const STARTS_LINE = /^[\s>*+|"'`-]*(?:export |[\w.]+\.)?$/;
/** A label may have words before its name, as `wifi password:` has. */
const STARTS_LABEL = /^[\s>*+|"'`-]*(?:\w+ ){1,2}$/;
const GOES_ON = /^(\S+) (?:and|but|or|so|then|in|on|to|for|with|is|was|when|if|please) /;
/** In `NAME=value program`, the second word is not part of the value. */
const RUNS_PROGRAM =
  /^\S+ (?:psql|pg_\w+|\w*sql\w*|\w+db|np[mx]|pnpm|yarn|bunx?|node|deno|python\d?|pytest|uv|go|cargo|make|just|mise|docker\S*|(?:ba|z)?sh|ssh\w*|sudo|env|exec|git|gh|aws|curl|java|mvn|gradle|ruby|rails|rake|bundle|php|dotnet|restic|borg|terraform|\w+ctl|\S+\.\w+)(?: |$)/;
/** These words name a secret only if an assignment operator follows. */
const ORDINARY_WORD = /^(?:keys?|tokens|auth|pass|passes|passing)$/i;
/** A longer value that is not a secret is not searched for further names, which keeps the search linear. */
const MAX_RESCAN = 200;

interface Layout {
  /** What lies between the name and its value. */
  between: RegExp;
  /** What has to stand before the name on its line, and after the value. */
  before?: RegExp;
  after?: RegExp;
  /** Whether even a plain word is the value here. */
  isData(name: string, before: string): boolean;
}

const always = (): boolean => true;
const isCompound = (name: string): boolean => /\w[_-]\w|[a-z][A-Z]/.test(name) || isCapitals(name);

const LAYOUTS: Layout[] = [
  // A record with a field for the value: Kubernetes, CloudFormation, Terraform, XML attributes and property lists.
  {
    between:
      /(?:\\?["'])?(?:: ?\{?| ?=? ?\{|,|<\/\w{1,20}>)?\s{0,80}(?:\\?"?(?:type|sensitive|description|secure|secret|sync|required|enabled|scope|version)\\?"?\s{0,20}[:=][^\n,]{1,120},?\s{1,80}){0,4}(?:\\?["']?(?:parameter_?)?(?:value|default)\\?["']?[ \t]{0,20}[:=][ \t]{0,9}|(?<=<\/\w+>\s*)<(?:value|string)>)/iy,
    isData: always,
  },
  // An element that is named by an attribute.
  {
    between: /["'](?: [\w:]{1,30}="[^"\n]{0,60}"){0,3}>/y,
    before: /(?:name|key)=["'][\w.]*$/,
    after: /<\//y,
    isData: always,
  },
  // The arguments of a call that sets or looks up a variable, a setter, and a fallback.
  {
    between: /["'], {0,9}(?:default ?= ?)?(?=["'])/y,
    before: /(?:set|put|define|env|get|fetch|add|header)\w{0,20}\( ?["'][\w.]*$/i,
    after: /["'] ?\)/y,
    isData: always,
  },
  {
    between: /["'], {0,9}(?=["'])/y,
    before: /[([{] ?["']#?[\w.]*$/,
    after: /["'] ?[)\]}]/y,
    isData: (name) => isCapitals(name) && name.includes("_"),
  },
  { between: /(?<=\b(?:set|with|Set|With)\w+|\.password)\((?=["'])/y, after: /["']\)/y, isData: always },
  { between: /["']?[\])]? (?:\|\||\?\?|or) (?=["'])/y, isData: isCapitals },
  // A setting on a command line or in a Dockerfile.
  {
    between: /["']? {1,9}(?=[^\s=-])/y,
    before:
      /(?:^\s*(?:ENV|#define)|\b(?:setenv|setx|set -\w+|(?:config|configure|env|variables?|settings?)[ :](?:set|add|SET)|CONFIG SET|git config))(?: --?[\w-]+)* ["']?[\w./:@]*$/,
    isData: always,
  },
  // A row of a table, or a line of a settings file that has no `=` or `:`.
  {
    between: /(?:`|\*\*)?(?:[ \t]{1,80}[|│][ \t]{0,80}|[|│] {1,80})/y,
    before: /(?:^|[|│])[\s`*]*(?:\w+[ .]){0,2}$/,
    after: /[`"']?[ \t]{0,80}(?:[|│] *)?(?:\n|$)/y,
    isData: (name, before) => isCapitals(name) && name.includes("_") && /^[^|│]*[|│][^|│]*$/.test(before),
  },
  {
    between: /[ \t]{1,80}(?=[^\s=:|])|,(?=\S)/y,
    before: /^\s*(?:\w+[./])*$/,
    after: LINE_END,
    isData: (name) => /^(?:requirepass|masterauth)$/.test(name),
  },
  // A prompt or a sentence such as "password for admin:", or an arrow or a dash in place of the operator.
  {
    between:
      /(?: (?:\([^)\n]{1,40}\)|\[[^\]\n]{1,40}\]|(?:for|of|on)(?: [^\s:]{1,60}){1,4}):| (?:is|was):?(?=\n)| (?:->|[-–—→]))\s{1,9}/y,
    after: LINE_END,
    isData: () => false,
  },
  // A heading, with the value on the next line.
  {
    between: /(?:`|\*\*)? {0,9}\n(?:[-=]{3,200}\n)?\n?(?: {0,40}```\w{0,20}\n)?[ \t]{0,80}/y,
    before: /^[\s#*`]*(?:\w+ ){0,2}$/,
    after: LINE_END,
    isData: () => false,
  },
];

/** Finds a value whose name suggests a secret, in shells, settings, URLs, headers, source code, records and tables. */
export const PAIRS: Rule = { hints: NAME_PARTS, find: findPairs };

function findPairs(text: string): Span[] {
  const spans: Span[] = [];
  NAME.lastIndex = 0;
  for (let match = NAME.exec(text); match; match = NAME.exec(text)) {
    const [name = "", end] = [match[1], NAME.lastIndex];
    const sign = matchAt(SIGN, text, end)?.[1];
    const from = SIGN.lastIndex;
    const given = sign === undefined ? undefined : readValue(text, from);
    const found = (given && sign && findAssigned(text, name, end, sign, from, given)) || findInLayouts(text, name, end);
    if (found) spans.push(found);
    NAME.lastIndex = found ? Math.max(found.end, end) : given && given.end - given.start > MAX_RESCAN ? given.end : end;
  }
  return spans;
}

function findAssigned(
  text: string,
  name: string,
  end: number,
  sign: string,
  from: number,
  given: Value,
): Span | undefined {
  const { value, quote } = given;
  // AWS keeps any text under this name, often JSON.
  if (/^secret_?(?:string|binary)$/i.test(name) && quote && /^\{.*:|^\w+ \w/.test(value)) return given;
  if (!quote && /^(?:[|>][+-]?\d?|[(\\#]|)$/.test(value)) return findBelow(text, name, end, sign, from);
  if (!quote && sign.startsWith("= ")) return undefined;
  const words = quote ? undefined : readWords(text, name, end, sign, from);
  if (words && isSecretPair({ name, sign, ...words, isData: true })) return words;
  const isData =
    quote !== "" || sign === "=" || sign === ":-" || (isSetting(text, name, end, sign) && endsLine(text, given));
  return isSecretPair({ name, sign, value, quote, isData }) ? given : undefined;
}

/** Whether the pair is a setting and not code: `name: value`, or `name = value` under a section's heading. */
function isSetting(text: string, name: string, end: number, sign: string): boolean {
  if (sign.trim() !== "=") return sign.trim() === ":";
  const above = text.slice(Math.max(0, end - 300), end - name.length);
  return /(?:^|\n)\[[\w .-]+\]\n(?:[\w.-]+ *=.*\n)*$/.test(above);
}

/** Several words without quotes, where the pair has a line to itself. */
function readWords(text: string, name: string, end: number, sign: string, from: number): Value | undefined {
  if (!/pass|pw|secret|mnemonic|psk/i.test(name)) return undefined;
  const words = matchAt(WORDS_TO_LINE_END, text, from)?.[0];
  if (!words || (sign === "=" && RUNS_PROGRAM.test(words))) return undefined;
  // If an obvious password is followed by a word such as "and", the sentence continues and the rest is not the value.
  if (looksLikePassword(GOES_ON.exec(words)?.[1] ?? "")) return undefined;
  const before = lineBefore(text, end - name.length);
  const isAlone = STARTS_LINE.test(before) || (sign.includes(":") && STARTS_LABEL.test(before));
  return isAlone ? valueAt(text, from, from + words.length) : undefined;
}

function findBelow(text: string, name: string, end: number, sign: string, from: number): Span | undefined {
  const kind = classifyName(name);
  if (kind === "harmless" || kind === "vague") return undefined;
  const before = lineBefore(text, end - name.length);
  const depth = before.search(/[^ -]|$/);
  if (matchAt(BLOCK_SCALAR, text, from)) {
    const block = readIndented(text, BLOCK_SCALAR.lastIndex, depth);
    const [value = ""] = block ? valueAt(text, block.start, block.end).value.split("\n") : [];
    const isSecret =
      kind === "password" ? isLiteral(value) : isSecretPair({ name, sign, value, quote: "|", isData: true });
    return isSecret ? block : undefined;
  }
  const gap = matchAt(NEXT_LINE, text, from)?.[0];
  if (!gap) return undefined;
  const start = from + gap.length;
  const isSetOff = gap.includes("```") || gap.length - gap.lastIndexOf("\n") - 1 > depth;
  const single = readValue(text, text.startsWith("- ", start) ? start + 2 : start);
  const below = (!single.quote && isSetOff && readWords(text, name, end, sign, start)) || single;
  // The next line may just as well be the next setting, or the body of an `if`.
  if (!endsLine(text, below) || (!below.quote && /:$|^[\w.-]+=[^=]|^[A-Z_\d]+=|^#/.test(below.value))) return undefined;
  const isBody = /^\s*(?:if|elif|while|for|with|case|class|def|except)\b|\) ->/.test(before);
  const isLabel = sign.trim() === ":" && kind === "password" && gap === "\n" && !text.startsWith("- ", start);
  const isData = below.quote !== "" || ((isSetOff || isLabel) && sign.includes(":"));
  return !isBody && isSecretPair({ name, sign: "", ...below, isData }) ? below : undefined;
}

function findInLayouts(text: string, name: string, end: number): Span | undefined {
  if (ORDINARY_WORD.test(name)) return undefined;
  let before: string | undefined;
  for (const layout of LAYOUTS) {
    if (!matchAt(layout.between, text, end)) continue;
    const from = layout.between.lastIndex;
    before ??= lineBefore(text, end - name.length);
    if (layout.before && !layout.before.test(before)) continue;
    const kind = classifyName(name);
    if (kind === "harmless" || kind === "vague") return undefined;
    // Only so much is read for each name, which keeps the search linear.
    const near = readValue(text.slice(from, from + MAX_RESCAN), 0);
    const found = valueAt(text, from + near.start, from + near.end, near.quote);
    const isCut = near.end === MAX_RESCAN;
    if (layout.after && !isCut && !matchAt(layout.after, text, found.end)) continue;
    const isData = layout.isData(name, before) && (found.quote !== "" || isCompound(name) || kind === "password");
    if (!isData && !looksLikeValue(found)) continue;
    if (isSecretPair({ name, sign: "", ...found, isData })) return isCut ? readValue(text, from) : found;
  }
  return undefined;
}

/** If only its position marks it as the value, it must not look like a name, a file, a version or a time. */
function looksLikeValue({ value, quote }: Value): boolean {
  const isOther =
    /^[*&[]|^@[a-z_.]+$|^[\d.:-]+\w{0,2}$|^v?\d+\.\d|\.[a-z]{1,4}(?::\d+)*$|^[\w.-]+=[^=]|:$|^[A-Za-z_-]+(?:16|32|64|256)$/.test(
      value,
    );
  return !isOther && !value.includes(" ") && looksLikePassword(value, quote);
}

function endsLine(text: string, { end, quote }: Value): boolean {
  return matchAt(LINE_END, text, end) !== null && (quote !== "" || !/[,;"'`]/.test(text.charAt(end)));
}
