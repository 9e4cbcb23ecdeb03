import { type Account, type AccountStamp, readAccount, writeAccount } from "./account.ts";
import type { DayFile } from "./day-file.ts";
import { addSection, countAddition } from "./edit-day.ts";

const HEADING = "## 🧠 Daily Summary";

export function findRollup({ sections }: DayFile): Account | undefined {
  const section = sections.find(({ heading }) => heading && /^##\s+(?:🧠\s*)?daily summary/iu.test(heading));
  return section && readAccount(section);
}

export function writeRollup(day: DayFile, lines: string[], stamp: AccountStamp): void {
  const existing = findRollup(day);
  writeAccount(day, existing ?? { section: addSection(day, 1, HEADING), length: 0 }, lines, stamp);
  if (!existing) countAddition(day);
}

export function removeRollup(day: DayFile, { section, length }: Account): void {
  const index = day.sections.indexOf(section);
  day.sections[index - 1]?.blocks.push(...section.blocks.slice(length));
  day.sections.splice(index, 1);
}
