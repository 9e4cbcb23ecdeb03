import { FACT_KINDS, LINE_KINDS } from "../events/entry-facts.ts";
import { redact } from "../redact/redact.ts";
import { parseJson } from "../system/json.ts";
import { splitFrontMatter } from "./front-matter.ts";

// What gives our files their shape is never masked: a forgotten "2026" or "done" would leave them unreadable.

const FRONT_STRUCTURE = anyOf([
  /^(?:format|additions|events|date|first|last): ["']?[\d-]+["']?$/,
  /^timezone: [\w/+:"-]+$/,
  /^(?:provisional|hash): ["']?\w+["']?$/,
  /^(?:projects|branches|aliases|apart):/,
]);
const BODY_STRUCTURE = anyOf([
  // A marker holds no secret, however its `session:…` looks. A comment of the user's that begins alike is no marker.
  /<!-- (?:session|rollup|thread):[^\s>]+(?:\s+(?:slot|by|src|n|ai|of|h):[^\s>]+)*\s*-->/,
  /^# \d{4}-\d\d-\d\d(?: \(\p{L}+\))?/u,
  /^## \d\d:\d\d–\d\d:\d\d(?: \(UTC[+-]\d\d:\d\d\))?/,
  /^## (?:🧠 Daily Summary|Commits|State|Entries)$/,
  /^- \[[\d-]{10}\]\(\.\.\/[\d-]{10}\.md\) \d\d:\d\d/,
  new RegExp(`^ {4}- (?:${FACT_KINDS.flatMap((kind) => LINE_KINDS[kind].label || []).join("|")}):`),
]);
/** A key, with its value if that is an id or one of a fixed set of words; else a string of free text. */
const JSON_STRING =
  /"(?:id|parent|link|unlink|status|priority|effort|kind|outcome|tier)":\s*"(?:[^"\\\n]|\\.)*"|("(?:[^"\\\n]|\\.)*")(:?)/g;

export function maskMarkdown(markdown: string, mask: (text: string) => string = redact): string {
  const { front, body } = splitFrontMatter(markdown);
  return maskAround(FRONT_STRUCTURE, front, mask) + maskAround(BODY_STRUCTURE, body, mask);
}

/** Only the free text in each line is masked, so that it stays JSON and means what it did. */
export function maskJsonLines(lines: string, mask: (text: string) => string = redact): string {
  return lines.replace(JSON_STRING, (found, literal, isKey) => {
    if (!literal || isKey) return found;
    const text = String(parseJson(literal));
    const masked = mask(text);
    return masked === text ? found : JSON.stringify(masked);
  });
}

function maskAround(structure: RegExp, text: string, mask: (text: string) => string): string {
  return text
    .split(structure)
    .map((part, index) => (index % 2 ? part : mask(part)))
    .join("");
}

/** Carriage returns are among them, which redaction would drop. */
function anyOf(patterns: RegExp[]): RegExp {
  return new RegExp(`(\r|${patterns.map(({ source }) => source).join("|")})`, "mu");
}
