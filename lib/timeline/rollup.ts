import type { DayFile, Section } from "./day-file.ts";
import { addSection, countAddition, endLines } from "./edit-day.ts";
import { formatMarker, hashWording, splitMarker } from "./marker.ts";

const HEADING = "## 🧠 Daily Summary";

/** A day's summary. Ours runs from its heading to its marker; what stands below that is the user's. */
export interface Rollup {
  section: Section;
  /** How many of the section's blocks it takes. */
  length: number;
  lines: string[];
  /** Absent if someone else wrote it. */
  stamp?: RollupStamp;
  edited: boolean;
}

export interface RollupStamp {
  machine: string;
  /** A hash of the entries that it sums up. */
  basis: string;
  byModel: boolean;
}

export function findRollup({ sections }: DayFile): Rollup | undefined {
  const section = sections.find(({ heading }) => heading && /^##\s+(?:🧠\s*)?daily summary/iu.test(heading));
  if (!section) return undefined;
  const markers = section.blocks.map(({ lines }) => splitMarker(lines[0] ?? "").marker);
  const end = markers.findIndex((marker) => marker?.rollup);
  const { rollup, by, of, h } = markers[end] ?? {};
  const lines = section.blocks.slice(0, end < 0 ? undefined : end).flatMap((block) => block.lines);
  const stamp = by && of ? { machine: by, basis: of, byModel: rollup === "ai" } : undefined;
  return { section, length: end < 0 ? section.blocks.length : end + 1, lines, stamp, edited: h !== hashWording(lines) };
}

export function writeRollup(day: DayFile, lines: string[], { machine, basis, byModel }: RollupStamp): void {
  const marker = formatMarker({ rollup: byModel ? "ai" : "plain", by: machine, of: basis, h: hashWording(lines) });
  const blocks = endLines(day, ["", ...lines, "", marker]).map((line) => ({ lines: [line] }));
  const existing = findRollup(day);
  const { section, length } = existing ?? { section: addSection(day, 1, HEADING), length: 0 };
  if (!existing) countAddition(day);
  section.blocks.splice(0, length, ...blocks);
  if (section.blocks.length === blocks.length) section.blocks.push({ lines: endLines(day, [""]) });
}

export function removeRollup(day: DayFile, { section, length }: Rollup): void {
  const index = day.sections.indexOf(section);
  day.sections[index - 1]?.blocks.push(...section.blocks.slice(length));
  day.sections.splice(index, 1);
}
