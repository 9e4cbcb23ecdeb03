import { getForgotten, isForgotten, maskForgotten } from "../../lib/redact/forgotten.ts";
import { shortHash } from "../../lib/system/hash.ts";
import { parseJson } from "../../lib/system/json.ts";
import { unescapeInline } from "../../lib/text/markdown.ts";
import { shorten } from "../../lib/text/shorten.ts";
import { toSlug } from "../../lib/threads/names.ts";
import { type DayFile, listEntries } from "../../lib/timeline/day-file.ts";
import type { Entry } from "../../lib/timeline/entry.ts";
import { splitMarker } from "../../lib/timeline/marker.ts";
import { maskJsonLines, maskMarkdown } from "../../lib/timeline/redact-files.ts";
import { linesOf } from "../../lib/timeline/sections.ts";
import { stripDay } from "../../lib/timeline/strip-day.ts";
import { maskSlug, stripNames, stripState } from "../../lib/timeline/strip-thread.ts";
import {
  findState,
  isOurs,
  listOwnLines,
  listThreadEntries,
  nameOf,
  parseThreadFile,
  removeBlocks,
} from "../../lib/timeline/thread-file.ts";
import { periodOfDay } from "../../lib/timeline/zone.ts";
import { headerSchema, rowSchema } from "./format.ts";
import type { EntryTest } from "./unwanted.ts";

// Each of these takes what is unwanted out of one file of an export.

const THREAD_NAME_LENGTH = 70;

export function isForgottenDay({ zone, date }: DayFile): boolean {
  return periodOfDay(zone, date).to <= getForgotten().before;
}

export function filterDay(day: DayFile, isOut: (entry: Entry) => boolean): void {
  const gone = listEntries(day).filter(isOut);
  if (gone.length > 0) stripDay(day, gone, ({ stamp }) => !stamp);
}

/** Its name may tell of what is forgotten too, so its slug may change. The text is empty if nothing is left. */
export function filterThread(slug: string, original: string, isOut: EntryTest): { slug: string; text: string } {
  const text = maskMarkdown(original, maskForgotten);
  const thread = parseThreadFile(slug, text);
  const gone = listThreadEntries(thread)
    .filter(isOut)
    .map(({ block }) => block);
  const maskedSlug = maskSlug(slug, maskForgotten);
  if (!isOurs(thread)) return { slug: maskedSlug ? makeSlug(maskedSlug, text) : slug, text };
  if (gone.length === 0 && text === original && !maskedSlug) return { slug, text };

  removeBlocks(thread, gone);
  if (gone.length > 0 || !findState(parseThreadFile(slug, original))?.edited) stripState(thread);
  const remaining = listThreadEntries(thread).map(({ block }) =>
    unescapeInline(splitMarker(block.lines[0] ?? "").text),
  );
  if (remaining.length + listOwnLines(thread).length === 0) return { slug, text: "" };
  const headline = remaining[0] && shorten(remaining[0].replace(/^.*? — /, ""), THREAD_NAME_LENGTH);
  const isRenamed = stripNames(thread, remaining, headline);
  const left = thread.front + thread.sections.flatMap(linesOf).join("\n");
  return { slug: isRenamed ? makeSlug(nameOf(thread), left) : slug, text: left };
}

/** Empty if nothing is left. The schemas mask a row's free text, and only that. A damaged line stays. */
export function filterSession(text: string, hiddenPlaces: Set<number> = new Set()): string {
  const [first = "", ...lines] = text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const header = headerSchema.safeParse(parseJson(first)).data;
  if (!header) return maskJsonLines(text);
  if (getForgotten().sessions.has(header.session)) return "";
  const kept = lines
    .map((line) => ({ line, row: rowSchema.safeParse(parseJson(line)).data }))
    .filter(({ row }) => !row || !(isForgotten(row.key, row.time) || hiddenPlaces.has(row.place)));
  if (kept.length === 0) return "";
  const used = new Set(kept.map(({ row }) => String(row?.place)));
  const places = Object.fromEntries(Object.entries(header.places).filter(([id]) => used.has(id)));
  const top = JSON.stringify(kept.length < lines.length ? { ...header, title: null, places } : header);
  return `${[top, ...kept.map(({ line, row }) => (row ? JSON.stringify(row) : maskJsonLines(line)))].join("\n")}\n`;
}

/** No other thread's, without a look at the folder. */
function makeSlug(name: string, content: string): string {
  return `${toSlug(name)}-${shortHash(content)}`;
}
