import { isSecretPair } from "./judge-pair.ts";
import { classifyName } from "./names.ts";
import { matchAt, readIndented, readValue, type Value } from "./read-value.ts";
import { matchRule, REDACTED, type Rule, type Span } from "./rule.ts";
import { isLiteral } from "./values.ts";

const SECRET_KIND = /kind\\?"?: ?\\?["']?Secret(?:List)?\b/;
const LINE_NUMBER = /^ {0,9}\d{1,6}(?:\t|→|:| ?[|│])/gm;
const YAML_DATA = /^([ +-]{0,40})(?:data|stringData): *\n/gm;
const YAML_FIELD = /([ +-]{1,80})["']?[\w.][\w.-]{0,200}["']?: *(.*)\n?| *(?:#.*)?\n/y;
const INLINE_DATA = /\b(?:data|stringData)\\?"?: ?\{/g;
const VAULT_DATA = /"data": ?\{\s{0,80}"data": ?\{/g;
const INLINE_FIELD = /,?\s{0,80}\\?"?[\w.-]{1,200}\\?"?: ?/y;
const VAULT_TABLE = /= Data =+\nKey +Value\n-+ +-+\n/g;
const VAULT_ROW = /\S{1,200} {2,200}(.+)\n?/y;
const PASSWORD_COLUMN = /^(?=.{0,300}$).*?(?:[|,\t│]| {2}).*$/;
const COLUMN_NAME = /(?:passw(?:or)?d|secret|token|api[ _]?key)(?=["`*]{0,2}(?: *[|,\t│]| {2}| *$))/gim;
const SEPARATORS = [/[|│]/g, /\t/g, /,/g, / {2,}/g];
const HEADING_CELL = /^[\s"`*]*(?:[A-Za-z][\w -]{0,30})?["`*]*\s*$/;
const ROW = /\n(.{1,2000})(?=\n|$)/y;

/** Documents in which a value is secret because of its position, whatever its name. */
export const DOCUMENT_RULES: Rule[] = [
  { hints: ["secret"], find: findKubernetesData },
  { hints: ["lease_"], find: (text) => findInlineData(text, VAULT_DATA).filter(({ value }) => isValue(value)) },
  { hints: ["= data ="], find: findVaultData },
  { hints: ["passw", "secret", "token", "api key", "api_key", "apikey"], find: findColumns },
  // Terraform's outputs and the parameters of AWS mark their secrets.
  matchRule(
    ["sensitive", "securestring"],
    /(?:"sensitive": ?true,\s{0,80}(?:"type": ?(?:"\w+"|\[[^:]{1,200}\]),\s{0,80})?|"Type": ?"SecureString",\s{0,80})"[vV]alue": ?["[{]((?<=")(?:[^"\\\n]|\\.){1,9999}|(?<=\[)[^\]]{1,9999}|(?<=\{)[^}]{1,9999})/g,
    (value) => isLiteral(value.trim(), "'"),
  ),
  matchRule(
    ["sensitive"],
    /"value": ?"((?:[^"\\\n]|\\.){1,9999})(?=",\s{0,80}(?:"type": ?"\w+",\s{0,80})?"sensitive": ?true)/g,
    isLiteral,
  ),
  // A record that gives the value before its name.
  {
    hints: ["value"],
    find: (text) =>
      [
        ...text.matchAll(
          /(value"?[:=] ?["']?)([^\s"',]{4,200})["']?,?\s{1,40}"?(?:name|key)"?[:=] ?["']?([\w.-]{1,60})["']?(?!["']?,?\s{1,40}"?value|[\w.-])/gi,
        ),
      ].flatMap(({ index, 1: lead = "", 2: value = "", 3: name = "" }) =>
        isSecretPair({ name, sign: "", value, quote: /["']$/.test(lead) ? '"' : "", isData: true })
          ? { start: index + lead.length, end: index + lead.length + value.length }
          : [],
      ),
  },
];

/** Whether the text may hold a secret that is many lines away from the marker that identifies it. */
export function mayHoldSecretDocument(text: string): boolean {
  return SECRET_KIND.test(text) || text.includes("= Data =");
}

function findKubernetesData(text: string): Span[] {
  if (!SECRET_KIND.test(text)) return [];
  let offset = 0;
  // Line numbers are replaced by spaces of the same length, so that positions do not move.
  const unnumbered = text.replace(LINE_NUMBER, (number) => " ".repeat(number.length));
  return unnumbered.split(/^(?=---|- apiVersion)/m).flatMap((document) => {
    const start = offset;
    offset += document.length;
    const spans = SECRET_KIND.test(document)
      ? [...findYamlData(document), ...findInlineData(document, INLINE_DATA)]
      : [];
    return spans
      .filter((span) => isValue(document.slice(span.start, span.end)))
      .map((span) => ({ start: start + span.start, end: start + span.end }));
  });
}

function findYamlData(text: string): Span[] {
  const spans: Span[] = [];
  let position = 0;
  for (const { index, 0: heading, 1: indent = "" } of text.matchAll(YAML_DATA)) {
    if (index < position) continue;
    position = index + heading.length;
    for (let field = matchAt(YAML_FIELD, text, position); field; field = matchAt(YAML_FIELD, text, position)) {
      const [line, ownIndent, value = ""] = field;
      if (ownIndent !== undefined && ownIndent.length <= indent.length) break;
      const end = position + line.replace(/\n$/, "").length;
      position += line.length;
      const block = ownIndent && /^(?:[|>][+-]?)?$/.test(value) && readIndented(text, position, ownIndent.length);
      if (block) position = block.end;
      const quoted = Number(/^(["']).*\1$/.test(value));
      spans.push(block || { start: end - value.length + quoted, end: end - quoted });
    }
  }
  return spans;
}

function findInlineData(text: string, opening: RegExp): Value[] {
  const spans: Value[] = [];
  let position = 0;
  for (const { index, 0: heading } of text.matchAll(opening)) {
    if (index < position) continue;
    position = index + heading.length;
    while (matchAt(INLINE_FIELD, text, position)) {
      const found = readValue(text, INLINE_FIELD.lastIndex);
      spans.push(found);
      position = found.end + found.quote.length;
    }
  }
  return spans;
}

function findVaultData(text: string): Span[] {
  const spans: Span[] = [];
  for (const { index, 0: heading } of text.matchAll(VAULT_TABLE)) {
    for (let row = matchAt(VAULT_ROW, text, index + heading.length); row; row = VAULT_ROW.exec(text)) {
      const [line, value = ""] = row;
      const start = row.index + line.lastIndexOf(value);
      if (isValue(value)) spans.push({ start, end: start + value.length });
    }
  }
  return spans;
}

/** The cells under a heading such as `password`, in markdown, CSV and what a database prints. */
function findColumns(text: string): Span[] {
  const spans: Span[] = [];
  COLUMN_NAME.lastIndex = 0;
  for (let match = COLUMN_NAME.exec(text); match; match = COLUMN_NAME.exec(text)) {
    const end = text.indexOf("\n", match.index);
    if (end === -1) break;
    const heading = text.slice(text.lastIndexOf("\n", match.index) + 1, end);
    COLUMN_NAME.lastIndex = end;
    const separator = PASSWORD_COLUMN.test(heading) && SEPARATORS.find((each) => heading.trim().search(each) !== -1);
    const names = separator ? heading.split(separator) : [];
    if (!separator || !names.every((name) => HEADING_CELL.test(name))) continue;
    // A list in code has a space after each comma, or a comma at its end.
    if (separator.source === "," && /, |,$/.test(heading)) continue;
    const columns = names.map((name) => name.replace(/["`*]/g, "").trim());
    if (columns.filter(Boolean).length < 2) continue;
    // Without a separator line under it, a line with bars or spaces may be an ordinary row and not a heading.
    let isTable = separator.source === "," || separator.source === "\\t" || /^[A-Z_ ]+$/.test(heading);
    for (let row = matchAt(ROW, text, end); row; row = ROW.exec(text)) {
      const line = row[1] ?? "";
      const cells = line.split(separator);
      if (/^[\s|+:=─┼├┤-]+$/.test(line)) isTable = true;
      else if (!isTable || cells.length !== columns.length) break;
      else spans.push(...findCells(columns, cells, line, row.index + 1));
      COLUMN_NAME.lastIndex = ROW.lastIndex;
    }
  }
  return spans;
}

function findCells(columns: string[], cells: string[], line: string, offset: number): Span[] {
  let position = 0;
  return cells.flatMap((cell, index) => {
    const [name = "", value] = [columns[index], cell.trim().replace(/^["`]|["`]$/g, "")];
    const start = line.indexOf(value, position);
    position = start + value.length;
    const kind = classifyName(name);
    const isSecret =
      (kind === "password" || kind === "secret") &&
      isSecretPair({ name, sign: "", value, quote: "", isData: kind === "password" });
    return isSecret ? { start: offset + start, end: offset + position } : [];
  });
}

/** Templates are not masked. A partly masked value still counts, because it may hold other secrets too. */
function isValue(value: string): boolean {
  return value !== REDACTED && /\w/.test(value) && !/^(?:\$[{(A-Z]|\{\{|<[^>]*>$)/.test(value);
}
