import type { IndexedEntry } from "../../archive/entries.ts";
import { groupBy } from "../../system/collections.ts";
import { keepTelling } from "../../timeline/headlines.ts";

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
export function choosePoints(entries: IndexedEntry[]): { done: Point[]; more: number } {
  const telling = keepTelling(entries).map(preferSubjects);
  const distinct = [...new Map(telling.map((entry) => [entry.headline, entry])).values()];
  const theirs = distinct.filter(({ source }) => source === "user");
  const pieces = groupBy(distinct, ({ session, branch, date }) => `${session} ${branch} ${date}`);
  // Every piece of work gets its first point before any gets a second.
  const ranked = [...pieces.values()]
    .flatMap((piece) => rankPiece(piece).map((entry, rank) => ({ entry, rank })))
    .sort((a, b) => a.rank - b.rank || weigh(b.entry) - weigh(a.entry) || b.entry.from - a.entry.from);
  const chosen = new Set([...theirs, ...ranked.slice(0, MAX_POINTS).map(({ entry }) => entry)]);
  return {
    done: [...chosen]
      .sort((a, b) => a.from - b.from)
      .map(({ date, branch, headline }) => ({ date, branch, text: headline })),
    more: [...pieces.values()].filter((piece) => !piece.some((entry) => chosen.has(entry))).length,
  };
}

function preferSubjects(entry: IndexedEntry): IndexedEntry {
  const subjects = isBookkeeping(entry) ? entry.facts.commits.map(({ subject }) => subject) : [];
  return subjects.length > 0 ? { ...entry, headline: subjects.join("; ") } : entry;
}

function isBookkeeping({ source, headline }: IndexedEntry): boolean {
  return source === "commit" || (source === "reply" && BOOKKEEPING.test(headline));
}

/** After the best, a plain entry earns a point only by having changed something: the rest is conversation. */
function rankPiece(piece: IndexedEntry[]): IndexedEntry[] {
  return piece
    .toSorted((a, b) => weigh(b) - weigh(a) || b.from - a.from)
    .filter((entry, rank) => rank === 0 || weigh(entry) > 0)
    .slice(0, POINTS_PER_PIECE);
}

function weigh(entry: IndexedEntry): number {
  if (isBookkeeping(entry)) return -1;
  const { commits, pullRequests, files } = entry.facts;
  return (entry.isPlain ? 0 : 4) + (commits.length + pullRequests.length > 0 ? 2 : 0) + (files.length > 0 ? 1 : 0);
}
