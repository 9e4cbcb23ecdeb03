import { MINUTE, type Period, toIso } from "../system/time.ts";
import { joinFacts } from "../text/layout.ts";
import { codeSpan, escapeInline, unescapeInline } from "../text/markdown.ts";
import { decodeField, encodeField, formatMarker, hashWording, type Marker, splitMarker } from "./marker.ts";
import { unwrapLines } from "./sections.ts";

/** The kinds of line that we write under a headline, besides prompts. Any other line there is the user's. */
const LABELS = ["files", "commit", "pull request", "failing", "tags"] as const;
const OUR_DETAIL = new RegExp(
  `^\\s+[-*+]\\s+(?:(${LABELS.join("|")}):|(\`\\d\\d:\\d\\d\`|… \\+\\d+ more))\\s*(.*)`,
  "i",
);
const HEADLINE = /^(?:\*\*|__)(.+?)(?:\*\*|__)(?:\s*·\s*`([^`]*)`)?(?:\s*·\s*\w+)?\s+[—–-]+\s*(.*)$/;

export type Label = (typeof LABELS)[number] | "prompt";

/** One session's work in one slot, as it stands in the file. */
export interface Entry {
  lines: string[];
  project?: string;
  branch?: string;
  headline: string;
  details: Detail[];
  session?: string;
  /** Absent if someone else wrote the entry. */
  stamp?: Stamp;
  /** Our lines are not as we left them. */
  edited: boolean;
}

interface Detail {
  /** Absent on a line of the user's own. */
  label?: Label;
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

export interface EntryDraft {
  session: string;
  stamp: Stamp;
  project: string;
  branch: string;
  agent?: string;
  headline: string;
  /** Markdown, each made by one of the functions below. */
  details: string[];
}

/** Undefined if the list item is no entry, but something that the user jotted down. */
export function parseEntry(lines: string[]): Entry | undefined {
  const entry = parseLines(lines);
  if (!entry?.stamp || !entry.edited) return entry;
  // A formatter may have wrapped our lines. Only the marker's hash can tell that from lines that the user added.
  const unwrapped = parseLines(unwrapLines(lines));
  return unwrapped && !unwrapped.edited ? { ...unwrapped, lines } : entry;
}

/** The lines of an entry, with those that the user added to the one it replaces. */
export function formatEntry(draft: EntryDraft, replaced?: Entry): string[] {
  const { session, stamp, project, branch, agent, headline } = draft;
  const where = joinFacts([`**${escapeInline(project)}**`, branch && codeSpan(branch), agent]);
  const text = `${where} — ${escapeInline(headline)}`;
  const details = draft.details.map((detail) => `    - ${detail}`);
  const marker = {
    session: encodeField(session),
    slot: formatSlotField(stamp),
    by: stamp.machine,
    [stamp.byModel ? "ai" : "n"]: String(stamp.events),
    h: hashWording([text, ...details]),
  };
  const others = replaced?.details.filter((detail) => !detail.label) ?? [];
  const theirs = others.some((detail) => detail.text) ? others.map((detail) => detail.line) : [];
  return [`- ${text} ${formatMarker(marker)}`, ...details, ...theirs];
}

export function labelled(label: Exclude<Label, "prompt">, markdown: string): string {
  return `${label}: ${markdown}`;
}

export function textsOf(entry: Entry, label: Label): string[] {
  return entry.details.filter((detail) => detail.label === label).map((detail) => detail.text);
}

export function tagsOf(entry: Entry): string[] {
  return textsOf(entry, "tags")
    .flatMap((line) => line.split(",").map((tag) => tag.trim()))
    .filter(Boolean);
}

function parseLines(lines: string[]): Entry | undefined {
  const [first = "", ...rest] = lines;
  const { text, marker } = splitMarker(unwrapLines(first.split("\n")).join(" ").trim().slice(1));
  const [, project, branch, headline = text] = text.match(HEADLINE) ?? [];
  if (!project && !marker?.session) return undefined;
  const details = rest.map(parseDetail);
  const ours = details.filter((detail) => detail.label).map((detail) => detail.line);
  return {
    lines,
    project: project && unescapeInline(project),
    branch,
    headline: unescapeInline(headline),
    details,
    session: marker?.session && decodeField(marker.session),
    stamp: marker && parseStamp(marker),
    edited: marker?.h !== hashWording([text, ...ours]),
  };
}

function parseDetail(line: string): Detail {
  const [ours, label, , text = ""] = line.trimEnd().match(OUR_DETAIL) ?? [];
  if (!ours) return { line, text: unescapeInline(line.trim().replace(/^[-*+]\s+/, "")) };
  return { line, label: (label?.toLowerCase() ?? "prompt") as Label, text: unescapeInline(text) };
}

/** `20270102T1300Z/15` */
export function formatSlotField({ from, to }: Period): string {
  return `${toIso(from).slice(0, 16).replace(/[-:]/g, "")}Z/${(to - from) / MINUTE}`;
}

export function parseSlotField(field = ""): Period | undefined {
  const [, date = "", minutes] =
    field.replace(/^(\d{4})(\d\d)(\d\dT\d\d)/, "$1-$2-$3:").match(/^(.{16}Z)\/(\d{1,4})$/) ?? [];
  const from = Date.parse(date);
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
