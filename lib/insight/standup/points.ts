import type { WorkEntry } from "../../archive/activity.ts";
import type { Archive } from "../../archive/archive.ts";
import { findDay } from "../../archive/days.ts";
import { redact } from "../../redact/redact.ts";
import { groupBy, remember } from "../../system/collections.ts";
import { listEntries, readDayFile } from "../../timeline/day-file.ts";
import { keepTelling, readCommits } from "../../timeline/headlines.ts";

/** Of one session's work on one branch in one day. */
const POINTS_PER_PIECE = 3;
const MAX_POINTS = 12;
/** A plain headline that tells of the commit or the push, and not of the work in it. */
const BOOKKEEPING =
  /^(?:(?:the )?commit(?:ted)?|pushed|(?:I['’]ve |I )?(?:created|opened) (?:the |a )?(?:PR|pull request)|PR (?:#\d+ )?(?:created|opened))\b/i;

export interface Point {
  date: string;
  branch: string | null;
  text: string;
}

/** The headlines that tell best what was done in a project, in time order. Those that the user wrote are never left out. */
export function choosePoints(archive: Archive, entries: WorkEntry[]): { done: Point[]; more: number } {
  const telling = keepTelling(entries).map(preferSubjects);
  const distinct = [...new Map(telling.map((entry) => [entry.text, entry])).values()];
  const theirs = findHandWritten(archive, distinct);
  const pieces = groupBy(distinct, ({ session, branch, file }) => `${session} ${branch} ${file}`);
  // Every piece of work gets its first point before any gets a second.
  const ranked = [...pieces.values()]
    .flatMap((piece) => rankPiece(piece).map((entry, rank) => ({ entry, rank })))
    .sort((a, b) => a.rank - b.rank || weigh(b.entry) - weigh(a.entry) || b.entry.from - a.entry.from);
  const chosen = new Set([...theirs, ...ranked.slice(0, MAX_POINTS).map(({ entry }) => entry)]);
  return {
    done: [...chosen]
      .sort((a, b) => a.from - b.from)
      .map((entry) => ({ date: dateOf(entry), branch: entry.branch, text: entry.text })),
    more: [...pieces.values()].filter((piece) => !piece.some((entry) => chosen.has(entry))).length,
  };
}

function preferSubjects(entry: WorkEntry): WorkEntry {
  const subjects = isBookkeeping(entry) ? readCommits(entry).map(({ subject }) => subject) : [];
  return subjects.length > 0 ? { ...entry, text: subjects.join("; ") } : entry;
}

function isBookkeeping({ kind, text }: WorkEntry): boolean {
  return kind === "plain" && BOOKKEEPING.test(text);
}

/** After the best, a plain entry earns a point only by having changed something: the rest is conversation. */
function rankPiece(piece: WorkEntry[]): WorkEntry[] {
  return piece
    .toSorted((a, b) => weigh(b) - weigh(a) || b.from - a.from)
    .filter((entry, rank) => rank === 0 || weigh(entry) > 0)
    .slice(0, POINTS_PER_PIECE);
}

function weigh(entry: WorkEntry): number {
  if (isBookkeeping(entry)) return -1;
  const { kind, details } = entry;
  const isDelivered = /^(?:commit|pull request): /m.test(details);
  return (kind === "entry" ? 4 : 0) + (isDelivered ? 2 : 0) + (/^files: /m.test(details) ? 1 : 0);
}

/** Only the day file tells the user's words from the model's. */
function findHandWritten(archive: Archive, entries: WorkEntry[]): WorkEntry[] {
  const headlines = new Map<string, string[]>();
  const readEdited = (date: string): string[] =>
    listEntries(readDayFile(date, findDay(archive, date)?.zone))
      .filter(({ edited }) => edited)
      .map(({ headline }) => redact(headline));
  return entries.filter(
    (entry) =>
      entry.kind === "entry" && remember(headlines, entry.file, () => readEdited(dateOf(entry))).includes(entry.text),
  );
}

function dateOf({ file }: WorkEntry): string {
  return file.replace(/\.md$/, "");
}
