import { getForgotten, isForgotten } from "../../lib/privacy/forgotten.ts";
import { parseJson } from "../../lib/sources/json.ts";
import { findCommitSection } from "../../lib/timeline/commit-section.ts";
import { type DayFile, listEntries, type PlacedEntry } from "../../lib/timeline/day-file.ts";
import { findRollup, removeRollup } from "../../lib/timeline/rollup.ts";
import { isThreadLinks } from "../../lib/timeline/thread-links.ts";
import { headerSchema } from "./format.ts";

const ROW = /^\{"key":(\d+),"time":(\d+),"place":(\d+)/;

/** Takes entries out of a day, and with them whatever else of ours tells of them. */
export function siftDay(day: DayFile, isOut: (entry: PlacedEntry) => boolean): void {
  const gone = new Set(
    listEntries(day)
      .filter(isOut)
      .map(({ block }) => block),
  );
  if (gone.size === 0) return;
  for (const section of day.sections)
    section.blocks = section.blocks.filter((block) => !gone.has(block) && !isThreadLinks(block));
  for (const find of [findRollup, findCommitSection]) {
    const account = find(day);
    if (account?.stamp) removeRollup(day, account);
  }
  day.sections = day.sections.filter(({ period, blocks }) => !period || blocks.some(({ lines }) => lines[0]?.trim()));
  day.front = day.front.replace(/^api_cost:.*\r?\n/m, "");
}

/** A session's file without what is forgotten or happened in a hidden place. Empty if that leaves nothing. */
export function siftSession(text: string, isHidden: (place: number) => boolean = () => false): string {
  const [first = "", ...rows] = text.split(/\r?\n/).filter((line) => line.trim());
  const header = headerSchema.safeParse(parseJson(first.trim())).data;
  if (!header) return text;
  if (getForgotten().sessions.has(header.session)) return "";
  const kept = rows.filter((row) => {
    const [isRow, key, time, place] = row.match(ROW) ?? [];
    return !isRow || !(isForgotten(Number(key), Number(time)) || isHidden(Number(place)));
  });
  if (kept.length === rows.length) return text;
  if (kept.length === 0) return "";
  const used = new Set(kept.map((row) => row.match(ROW)?.[3]));
  const places = Object.fromEntries(Object.entries(header.places).filter(([id]) => used.has(id)));
  return `${[JSON.stringify({ ...header, title: null, places }), ...kept].join("\n")}\n`;
}
