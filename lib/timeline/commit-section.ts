import type { Archive } from "../archive/archive.ts";
import { isKnownHash, type KnownCommit, listOtherCommitsOn, wereCommitsShown } from "../archive/commits.ts";
import { nameSession, shortenHash } from "../commits/describe.ts";
import { formatClock } from "../system/time.ts";
import { codeSpan, escapeInline } from "../text/markdown.ts";
import type { DayFile } from "./day-file.ts";
import type { Deletions } from "./deleted.ts";
import { addSection, countAddition } from "./edit-day.ts";
import {
  type GeneratedSection,
  judgeGeneratedSection,
  readGeneratedSection,
  writeGeneratedSection,
} from "./generated-section.ts";
import { hashWording } from "./marker.ts";
import { removeRollup } from "./rollup.ts";
import { readMarkdown } from "./show.ts";
import { offsetAt } from "./zone.ts";

export const COMMITS_HEADING = "## Commits";

const LINE = /^[-*+] (`\d\d:\d\d`) .*? · `([\da-f]+)` (.*?)(?: · session \S+(?: \(inferred\))?)?\s*$/;

export function findCommitSection({ sections }: DayFile): GeneratedSection | undefined {
  const section = sections.find(({ heading }) => heading?.trim() === COMMITS_HEADING);
  return section && readGeneratedSection(section);
}

/** Lists the day's commits that no entry does, unless the user has edited or deleted the list. Returns whether it has one. */
export function updateCommitSection(archive: Archive, day: DayFile, machine: string, deletions: Deletions): boolean {
  const existing = findCommitSection(day);
  const current = listOtherCommitsOn(archive, day.date).map((commit) => formatCommitLine(archive, commit, day.zone));
  const lines = [...keepUnknown(archive, existing?.lines ?? [], current), ...current].sort(
    (a, b) => clockOf(a) - clockOf(b),
  );
  const stamp = { machine, inputHash: hashWording(lines), byModel: false };
  const isWanted =
    lines.length > 0 && (!!existing || !deletions.covers(`${day.date} commits`, wereCommitsShown(archive, day.date)));

  if (existing && judgeGeneratedSection(existing, machine, stamp.inputHash) !== "rewrite") return isWanted;
  if (isWanted) writeGeneratedSection(day, existing ?? openSection(day), lines, stamp);
  else if (existing) removeRollup(day, existing);
  return isWanted;
}

export function formatCommitLine(archive: Archive, commit: KnownCommit, zone: string): string {
  const { time, project, hash, subject } = commit;
  const clock = codeSpan(formatClock(time, offsetAt(zone, time)));
  const line = `- ${clock} **${escapeInline(project)}** · ${codeSpan(shortenHash(hash))} ${escapeInline(subject)}`;
  const session = nameSession(archive, commit);
  return session ? `${line} · session ${escapeInline(session)}` : line;
}

/** Null for a line that the user added to the list. */
export function findProjectOf(line: string): string | null {
  const [, project] = line.match(/`\s+(?:\*\*|__)(.+?)(?:\*\*|__)/) ?? [];
  return project ? readMarkdown(project) : null;
}

/** The file outlives an archive and a repository: a line stays unless the archive knows better. */
function keepUnknown(archive: Archive, written: string[], current: string[]): string[] {
  const identify = (line: string): string => line.replace(LINE, "$1 $3");
  const listed = new Set(current.map(identify));
  return written.filter((line) => {
    const hash = line.match(LINE)?.[2];
    return hash && !isKnownHash(archive, hash) && !listed.has(identify(line));
  });
}

/** `14:02` gives 1402. */
function clockOf(line: string): number {
  return Number(line.match(LINE)?.[1]?.replace(/\D/g, "") ?? -1);
}

/** Above the time slots, so that the order is the same whichever came first. */
function openSection(day: DayFile): Pick<GeneratedSection, "section" | "length"> {
  const firstSlot = day.sections.findIndex(({ period }) => period);
  const section = addSection(day, firstSlot < 0 ? day.sections.length : firstSlot, COMMITS_HEADING);
  countAddition(day);
  return { section, length: 0 };
}
