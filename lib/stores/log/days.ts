import { basename } from "node:path";
import { markCommitsShown } from "../../archive/commits.ts";
import { findDay, saveDay } from "../../archive/days.ts";
import { findSession } from "../../archive/sessions.ts";
import { countDaySlots } from "../../archive/slots.ts";
import { escapeInline } from "../../text/markdown.ts";
import { findCommitSection } from "../../timeline/commit-section.ts";
import { type DayFile, formatDayFile, listEntries, parseDayFile } from "../../timeline/day-file.ts";
import type { Entry } from "../../timeline/entry.ts";
import { maskMarkdown } from "../../timeline/redact-files.ts";
import { findRollup } from "../../timeline/rollup.ts";
import { isBare, stripDay } from "../../timeline/strip-day.ts";
import { periodOfDay } from "../../timeline/zone.ts";
import { listIn, type Revision, type Root, readIn, revise, writeIn } from "../root.ts";
import { type EraseRule, judgeEntry } from "../rule.ts";
import type { Store, Transfer } from "../store.ts";
import { exportChanged } from "./export-changed.ts";
import { hasUserLines, importDay, keepFromBackup } from "./merge-day.ts";
import { hasLogHeld, hasUserFields, noteExported, setLogHeld } from "./notes.ts";

export const dayStore: Store = {
  holdsWriting: true,
  feedsLog: true,
  files: listDays,

  erase(root, rule) {
    const { archive } = root;
    // A record names all the days of this machine's log that it concerns.
    const names = listDays(root).filter((name) => !archive || rule.days.has(dateOf(name)));
    revise(root, names, (text, name) => eraseFromDay(parseIn(root, name, text), rule, root.machine));
    if (!archive || root.isPreview) return;
    for (const date of rule.days) {
      markCommitsShown(archive, date, false);
      const day = findDay(archive, date);
      if (day) saveDay(archive, { ...day, rollup: day.rollup === "deleted" ? "deleted" : "unwritten", dueAt: 0 });
    }
  },

  async exportTo(transfer) {
    // Another machine's entry becomes this one's when its transcript is read here, which adds a slot to the day.
    const countSlots = (name: string): number => countDaySlots(transfer.archive, dateOf(name));
    await exportChanged(transfer, listDays(transfer.live), (name) => exportDay(transfer, name), countSlots);
  },

  importFrom: (transfer) =>
    transfer.each(listDays(transfer.backup), (name) => {
      const theirs = parseDayFile(dateOf(name), maskMarkdown(readIn(transfer.backup, name)));
      if (goesWhole(theirs, transfer.rule)) return transfer.tell("Left out, as you had them forgotten", "day");
      importDay(transfer, theirs);
      setLogHeld(transfer, name, true);
    }),
};

/** Whether this machine wrote it, under its present mark or one that it had before its folder was copied. */
export function isOwnEntry({ archive, machine }: Root, { stamp, session = "" }: Entry): boolean {
  if (!stamp || stamp.machine === machine) return true;
  const known = archive && findSession(archive, session);
  return Boolean(known?.started && !known.machine);
}

function listDays(root: Root): string[] {
  return listIn(root, "timeline", /^\d{4}-\d\d-\d\d\.md$/).filter((name) => !Number.isNaN(Date.parse(dateOf(name))));
}

/** Takes out the entries that the rule covers and all that sums them up. In the live root, the log stage writes what is left. */
function eraseFromDay(day: DayFile, rule: EraseRule, machine: string): Revision {
  const isWhole = goesWhole(day, rule);
  const gone = listEntries(day).filter((entry) =>
    rule.isPurge ? entry.stamp && !hasUserLines(entry) : isWhole || judgeEntry(rule, entry),
  );
  const commits = findCommitSection(day);
  const listsExcluded = rule.excluded.names.some((name) => commits?.lines.join().includes(`**${escapeInline(name)}**`));
  const isNamed = rule.isPurge ? /^format:/m.test(day.front) : rule.days.has(day.date);
  if (!isWhole && gone.length === 0 && !isNamed && !listsExcluded)
    return { text: maskMarkdown(formatDayFile(day), rule.mask) };

  const lost = {
    "Daily Summary": !rule.keepsEdits && findRollup(day)?.edited,
    Commits: !rule.keepsEdits && commits?.edited,
    entries: gone.some((entry) => entry.stamp && hasUserLines(entry)),
    "entries of another machine": gone.some(({ stamp }) => stamp && stamp.machine !== machine),
  };
  stripDay(day, gone, ({ edited }) => edited && rule.keepsEdits);
  const parts = Object.entries({ ...lost, "your notes": isWhole && !isBare(day) });
  return {
    text: isWhole || (isBare(day) && !hasUserFields(day.front)) ? "" : maskMarkdown(formatDayFile(day), rule.mask),
    lostEdits: parts.flatMap(([part, isLost]) => (isLost ? [part] : [])),
  };
}

function exportDay(transfer: Transfer, name: string): boolean {
  const { live, backup, rule } = transfer;
  const day = parseIn(live, name, maskMarkdown(readIn(live, name)));
  const others = listEntries(day).filter((entry) => !isOwnEntry(live, entry));
  if (others.length > 0) stripDay(day, others, ({ stamp }) => !stamp);
  const own = formatDayFile(day);
  keepFromBackup(day, parseIn(live, name, readIn(backup, name)), hasLogHeld(transfer, name));
  const holdsMore = formatDayFile(day) !== own;
  writeIn(backup, name, isBare(day) ? "" : eraseFromDay(day, rule, live.machine).text);
  noteExported(transfer, name, holdsMore);
  return true;
}

function goesWhole({ zone, date }: DayFile, { before }: EraseRule): boolean {
  return periodOfDay(zone, date).to <= before;
}

function parseIn({ archive }: Root, name: string, text: string): DayFile {
  return parseDayFile(dateOf(name), text, archive && findDay(archive, dateOf(name))?.zone);
}

function dateOf(name: string): string {
  return basename(name, ".md");
}
