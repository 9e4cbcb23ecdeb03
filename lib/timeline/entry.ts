import {
  createFacts,
  type EntryContent,
  FACT_KINDS,
  type FactKind,
  formatFacts,
  HEADLINE_SOURCES,
  type HeadlineSource,
  LINE_KINDS,
} from "../events/entry-facts.ts";
import { redact } from "../redact/redact.ts";
import { MINUTE, type Period, toIso } from "../system/time.ts";
import { joinFacts } from "../text/layout.ts";
import { codeSpan, escapeInline, unescapeInline } from "../text/markdown.ts";
import { decodeField, encodeField, formatMarker, hashWording, type Marker, splitMarker } from "./marker.ts";
import { type Block, unwrapLines } from "./sections.ts";
import { readMarkdown } from "./show.ts";

const HEADLINE = /^(?:\*\*|__)(.+?)(?:\*\*|__)(?:\s*·\s*`([^`]*)`)?(?:\s*·\s*\w+)?\s+[—–-]+\s*(.*)$/;
const DETAIL = /^\s+[-*+]\s+(?:([a-z ]+):\s*)?(.*)/i;
/** A prompt's time, or the count of the prompts that are left out. */
const PROMPT_OPENING = /^(?:`\d\d:\d\d`|… \+\d+ more)\s*/;
const KINDS_BY_LABEL = new Map(FACT_KINDS.map((kind) => [LINE_KINDS[kind].label, kind]));
const SLOT_FIELD = /^(\d{4})(\d\d)(\d\dT\d\d)(\d\dZ)\/(\d{1,7})$/;

/** How a headline begins, or all that it says, when nothing names the work. */
export const STAND_INS = {
  prompt: "Working on: ",
  background: "Work went on in the background.",
  recall: "Looked up earlier work.",
};

/** One session's work in one slot, as it stands in the file. Its content is redacted; its block and details are not. */
export interface Entry extends EntryContent, Period {
  block: Block;
  details: Detail[];
  /** Of the heading that it stands under. */
  offset?: number;
  session?: string;
  /** Absent if someone else wrote the entry. */
  stamp?: Stamp;
  /** Our lines are not as we left them. */
  edited: boolean;
}

/** A line under the headline. */
interface Detail {
  /** Absent on a line of the user's own. */
  label?: FactKind;
  text: string;
  line: string;
}

/** What our marker records. */
interface Stamp extends Period {
  machine: string;
  /** How many of the slot's events the headline covers. */
  events: number;
  byModel: boolean;
}

/** An entry belongs to the slot that its marker names, wherever it was moved; else to the one that it stands under. */
type Heading = Period & { offset?: number };

/** Undefined if the list item is no entry, but something that the user jotted down. */
export function parseEntry(block: Block, heading?: Heading): Entry | undefined {
  const entry = parseLines(block.lines, block, heading);
  if (!entry?.stamp || !entry.edited) return entry;
  // A formatter may have wrapped our lines. Only the marker's hash can tell that from lines that the user added.
  const unwrapped = parseLines(unwrapLines(block.lines), block, heading);
  return unwrapped && !unwrapped.edited ? unwrapped : entry;
}

/** The lines of an entry, with those that the user added to the one it replaces. */
export function formatEntry(
  { project, branch, headline, source, facts, span }: EntryContent,
  origin: Omit<Stamp, "byModel"> & { session: string; agent?: string },
  replaced?: Entry,
): string[] {
  const where = joinFacts([`**${escapeInline(project ?? "")}**`, branch && codeSpan(branch), origin.agent]);
  const text = `${where} — ${escapeInline(headline)}`;
  const details = formatFacts(facts).map((detail) => `    - ${detail}`);
  const marker = {
    session: encodeField(origin.session),
    slot: formatSlotField(origin),
    by: origin.machine,
    ...(source === "model" ? { ai: String(origin.events) } : { src: source, n: String(origin.events) }),
    ...(span && { span: formatSlotField(span) }),
    h: hashWording([text, ...details]),
  };
  const others = replaced?.details.filter((detail) => !detail.label) ?? [];
  const theirs = others.some((detail) => detail.text) ? others.map((detail) => detail.line) : [];
  return [`- ${text} ${formatMarker(marker)}`, ...details, ...theirs];
}

function parseLines([first = "", ...rest]: string[], block: Block, heading?: Heading): Entry | undefined {
  const { text, marker } = splitMarker(unwrapLines(first.split("\n")).join(" ").trim().slice(1));
  const [, project, branch, headline = text] = text.match(HEADLINE) ?? [];
  const stamp = marker && parseStamp(marker);
  const slot = stamp ?? heading;
  if (!slot || (!project && !marker?.session)) return undefined;
  const facts = createFacts();
  const details = rest.map((line) => parseDetail(line, facts));
  const own = details.filter((detail) => !detail.label && detail.text).map((detail) => detail.text);
  // They are redacted together, since a secret such as a private key runs over several lines.
  facts.own = own.length > 0 ? redact(own.join("\n")).split("\n") : [];
  const edited = marker?.h !== hashWording([text, ...details.filter(({ label }) => label).map(({ line }) => line)]);
  return {
    from: slot.from,
    to: slot.to,
    offset: heading?.offset,
    project: project ? readMarkdown(project) : null,
    branch: branch ? redact(branch) : null,
    headline: readMarkdown(headline),
    source: edited ? "user" : stamp?.byModel ? "model" : readSource(marker?.src, headline),
    facts,
    span: parseSlotField(marker?.span),
    block,
    details,
    session: marker?.session && decodeField(marker.session),
    stamp,
    edited,
  };
}

/** Adds what one of our lines holds to `facts`. A label alone does not make a line ours: the rest must fit it. */
function parseDetail(line: string, facts: Record<FactKind, unknown[]>): Detail {
  const [, name = "", rest = ""] = line.trimEnd().match(DETAIL) ?? [];
  const label = KINDS_BY_LABEL.get(name.toLowerCase());
  const items = label ? LINE_KINDS[label].read(unescapeInline(rest)) : [];
  if (!label || !(name ? items.length > 0 : PROMPT_OPENING.test(rest)))
    return { line, text: unescapeInline(line.trim().replace(/^[-*+]\s+/, "")) };
  facts[label] = [...facts[label], ...items.map(redactItem)];
  return { line, label, text: unescapeInline(name ? rest : rest.replace(PROMPT_OPENING, "")) };
}

function redactItem(item: string | object): unknown {
  if (typeof item === "string") return redact(item);
  const redacted: Record<string, string> = { ...item };
  for (const key in redacted) redacted[key] = redact(redacted[key] as string);
  return redacted;
}

/** The markers of the first release have no `src`, so for those entries only the wording can tell. */
function readSource(field: string | undefined, headline: string): HeadlineSource {
  const name =
    field ??
    Object.entries({ ...STAND_INS, commit: "Committed: " }).find(([, opening]) => headline.startsWith(opening))?.[0];
  return HEADLINE_SOURCES.find((source) => source === name) ?? "reply";
}

/** `20270102T1300Z/15` */
export function formatSlotField({ from, to }: Period): string {
  return `${toIso(from).slice(0, 16).replace(/[-:]/g, "")}Z/${(to - from) / MINUTE}`;
}

export function parseSlotField(field = ""): Period | undefined {
  const [, year, month, dayAndHour, minute, minutes] = field.match(SLOT_FIELD) ?? [];
  const from = year ? Date.parse(`${year}-${month}-${dayAndHour}:${minute}`) : Number.NaN;
  return Number.isNaN(from) ? undefined : { from, to: from + Number(minutes) * MINUTE };
}

function parseStamp({ slot, by, ai, n }: Marker): Stamp | undefined {
  const period = parseSlotField(slot);
  return by && period ? { ...period, machine: by, events: Number(ai ?? n) || 0, byModel: ai !== undefined } : undefined;
}

/** Names an entry in the lists of what was deleted and what was threaded. */
export function entryKey(session: string, from: number): string {
  return `${toIso(from)} ${session}`;
}

export function sessionOfKey(key: string): string {
  return key.slice(key.indexOf(" ") + 1);
}
