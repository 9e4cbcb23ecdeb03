import type { DayFile } from "./day-file.ts";
import { addSection, countAddition } from "./edit-day.ts";
import {
  type GeneratedSection,
  readGeneratedSection,
  type SectionStamp,
  writeGeneratedSection,
} from "./generated-section.ts";

const HEADING = "## 🧠 Daily Summary";

export function findRollup({ sections }: DayFile): GeneratedSection | undefined {
  const section = sections.find(({ heading }) => heading && /^##\s+(?:🧠\s*)?daily summary/iu.test(heading));
  return section && readGeneratedSection(section);
}

export function writeRollup(day: DayFile, lines: string[], stamp: SectionStamp): void {
  const existing = findRollup(day);
  writeGeneratedSection(day, existing ?? { section: addSection(day, 1, HEADING), length: 0 }, lines, stamp);
  if (!existing) countAddition(day);
}

export function removeRollup(day: DayFile, { section, length }: GeneratedSection): void {
  const index = day.sections.indexOf(section);
  day.sections[index - 1]?.blocks.push(...section.blocks.slice(length));
  day.sections.splice(index, 1);
}
