import { existsSync } from "node:fs";
import { findDay, saveDay } from "../../lib/archive/days.ts";
import { listThreads } from "../../lib/archive/threads.ts";
import { getForgotten } from "../../lib/privacy/forgotten.ts";
import { maskMarkdown } from "../../lib/redact/redact-files.ts";
import { replaceFile } from "../../lib/system/replace-file.ts";
import { keyOf } from "../../lib/threads/evidence.ts";
import { goesBy } from "../../lib/threads/names.ts";
import { moveEntries } from "../../lib/threads/rearrange.ts";
import { chooseSlug, type Shelf, shelve } from "../../lib/threads/shelf.ts";
import { COMMITS_HEADING } from "../../lib/timeline/commit-section.ts";
import {
  type DayFile,
  type DaySection,
  dayFilePath,
  formatDayFile,
  listEntries,
  parseDayFile,
  readDayFile,
} from "../../lib/timeline/day-file.ts";
import { isDeleted } from "../../lib/timeline/deleted.ts";
import { addEntry, addSection, replaceEntry, saveDayFile } from "../../lib/timeline/edit-day.ts";
import { entryKey } from "../../lib/timeline/entry.ts";
import { findRollup, removeRollup } from "../../lib/timeline/rollup.ts";
import { endLines } from "../../lib/timeline/sections.ts";
import {
  findState,
  isOurs,
  listField,
  listThreadEntries,
  nameOf,
  parseThreadFile,
  readThreadFile,
  removeBlocks,
  threadFilePath,
} from "../../lib/timeline/thread-file.ts";
import { isThreadLinks } from "../../lib/timeline/thread-links.ts";
import { offsetAt, periodOfDay } from "../../lib/timeline/zone.ts";
import type { Context } from "../context.ts";
import type { EntryTest } from "./unwanted.ts";

/** A day that this machine lacks is taken whole. Otherwise each machine has the last word on its own entries. */
export function importDay(
  { archive, identity }: Context,
  date: string,
  text: string,
  machine: string,
  isUnwanted: EntryTest,
): void {
  const known = findDay(archive, date);
  const theirs = parseDayFile(date, maskMarkdown(text));
  if (periodOfDay(theirs.zone, date).to <= getForgotten().before) return;
  const wasDeleted = isDeleted();
  const incoming = listEntries(theirs).filter((entry) => entry.stamp && !isUnwanted(entry));
  const isWhole = incoming.length === listEntries(theirs).filter(({ stamp }) => stamp).length;
  if (!existsSync(dayFilePath(date)) && isWhole && !wasDeleted(`${date} summary`)) {
    replaceFile(dayFilePath(date), formatDayFile(theirs));
    return;
  }

  const ours = readDayFile(date, known?.zone ?? theirs.zone);
  const held = new Map(
    listEntries(ours)
      .filter(({ stamp }) => stamp)
      .map((entry) => [entryKey(entry.session ?? "", entry.from), entry]),
  );
  for (const entry of incoming) {
    const key = entryKey(entry.session ?? "", entry.from);
    const own = held.get(key);
    held.delete(key);
    // Of its own backup, a machine takes only the summaries that it has lost.
    const isNewer =
      machine === identity.machine
        ? entry.stamp?.byModel && !own?.stamp?.byModel
        : own?.stamp?.machine === machine || !own?.stamp?.byModel;
    if (!own) addEntry(ours, { ...entry, offset: entry.offset ?? offsetAt(theirs.zone, entry.from) }, entry.lines);
    else if (isNewer && !own.edited && own.details.every(({ label }) => label))
      replaceEntry(ours, own.block, entry.lines);
  }
  const offered = new Set(listEntries(theirs).map(({ session = "", from }) => entryKey(session, from)));
  const withdrawn = new Set(
    [...held.values()]
      .filter(({ session = "", from }) => !offered.has(entryKey(session, from)))
      .filter(({ stamp, edited }) => machine !== identity.machine && stamp?.machine === machine && !edited)
      .map(({ block }) => block),
  );
  for (const section of ours.sections) section.blocks = section.blocks.filter((block) => !withdrawn.has(block));
  // Our summary tells of what was withdrawn, and would carry it back in the next export.
  const overtaken = withdrawn.size > 0 ? findRollup(ours) : undefined;
  if (overtaken && !overtaken.edited) {
    removeRollup(ours, overtaken);
    if (known) saveDay(archive, { ...known, rollup: "unwritten", dueAt: 0 });
  }
  importSummary(ours, theirs, machine, !isWhole || wasDeleted(`${date} summary`));
  for (const section of theirs.sections) importNotes(ours, theirs, section);
  if (saveDayFile(ours) === "overtaken")
    throw new Error(`${dayFilePath(date)} was saved by another program just now. Import again.`);
}

/** Theirs is taken for a day that is all their work. */
function importSummary(ours: DayFile, theirs: DayFile, machine: string, wasDeleted: boolean): void {
  const [own, other] = [findRollup(ours), findRollup(theirs)];
  const entries = listEntries(ours);
  if (
    !other ||
    own?.edited ||
    wasDeleted ||
    entries.length === 0 ||
    entries.some(({ stamp }) => stamp && stamp.machine !== machine)
  )
    return;
  if (own?.stamp?.byModel && !other.stamp?.byModel) return;
  const section = own?.section ?? addSection(ours, 1, other.section.heading ?? "");
  section.blocks.splice(0, own?.length ?? 0, ...other.section.blocks.slice(0, other.length));
}

/** Whatever was written by hand there and is not here goes under the same heading. */
function importNotes(ours: DayFile, theirs: DayFile, { heading, period, blocks }: DaySection): void {
  const rollup = findRollup(theirs);
  const wasDeleted = isDeleted();
  const here = formatDayFile(ours).replaceAll("\r", "");
  const notes = blocks
    .slice(blocks === rollup?.section.blocks ? rollup.length : 0)
    .filter(
      (block) =>
        !block.entry?.stamp &&
        !(block.entry && wasDeleted(entryKey(block.entry.session ?? "", period?.from ?? 0))) &&
        !isThreadLinks(block) &&
        !block.lines[0]?.startsWith("# ") &&
        !here.includes(block.lines.join("\n").trim()),
    );
  if (notes.length === 0 || heading?.trim() === COMMITS_HEADING) return;
  const section =
    ours.sections.find((own) =>
      period ? own.period?.from === period.from : own.heading?.trim() === heading?.trim(),
    ) ?? addSection(ours, ours.sections.length, heading ?? "");
  const end = section.blocks.findLastIndex(({ lines }) => lines[0]?.trim());
  section.blocks.splice(end + 1, 0, { lines: endLines(ours, ["", ...notes.flatMap(({ lines }) => lines)]) });
}

/** Entries that have been in a thread here stay where they are, so that no import undoes a merge, split or deletion. */
export function importThread(shelf: Shelf, slug: string, text: string, machine: string, isUnwanted: EntryTest): void {
  const theirs = parseThreadFile(slug, maskMarkdown(text));
  if (!isOurs(theirs)) {
    if (!existsSync(threadFilePath(slug))) replaceFile(threadFilePath(slug), maskMarkdown(text));
    return;
  }
  const entries = listThreadEntries(theirs);
  const projects = listField(theirs, "projects");
  // Its name and state may tell of what is unwanted. The entries that are wanted find a thread here.
  if (entries.some((entry) => isUnwanted({ ...entry, project: projects[0] }))) return;
  const fresh = entries.filter(({ session, from }) => !shelf.ledger.has(keyOf({ uid: session, from })));
  const names = [slug, nameOf(theirs), ...listField(theirs, "aliases")];
  const same = listThreads(shelf.archive).find(
    (own) =>
      own.isOurs &&
      own.projects.some((project) => projects.includes(project)) &&
      names.some((name) => goesBy(own, name)),
  );
  if (!same) {
    removeBlocks(
      theirs,
      entries.filter((entry) => !fresh.includes(entry)).map(({ block }) => block),
    );
    if (fresh.length > 0)
      shelve(shelf, {
        ...theirs,
        slug: existsSync(threadFilePath(slug)) ? chooseSlug(nameOf(theirs), projects[0]) : slug,
      });
    return;
  }
  const ours = readThreadFile(same.slug);
  moveEntries(fresh, ours);
  const [own, other] = [findState(ours), findState(theirs)];
  const knowsAll = listThreadEntries(ours).length <= entries.length;
  if (own && other && !own.edited && other.stamp?.machine === machine && knowsAll)
    own.section.blocks.splice(0, own.length, ...other.section.blocks.slice(0, other.length));
  shelve(shelf, ours);
}
