import type { Archive } from "../../archive/archive.ts";
import { listLabels } from "../../archive/projects.ts";
import type { Scope } from "../../archive/scope.ts";
import { getSession } from "../../archive/sessions.ts";
import { addSums, addSumsExactly, type Cost, type CostSum } from "../../cost/cost.ts";
import { shareTime } from "../../sessions/hours.ts";
import { totalHours } from "../../sessions/totals.ts";
import { groupBy, sum, unique } from "../../system/collections.ts";
import { MINUTE } from "../../system/time.ts";
import type { DayWork } from "./day-work.ts";
import { listDayWork } from "./work-totals.ts";

const MILLION = 1_000_000;

/** What names a row. The last row, for the rest, has only its key. */
interface Heading {
  key: string;
  project: string | null;
  branch: string | null;
  /** A pull request's name and address. A branch has those of its latest. */
  pr: string | null;
  url: string | null;
  title: string | null;
}

export type WorkRow = Heading & Cost & { minutes: number };

/** A branch or a pull request. The work that belongs to none has an empty key. */
interface Piece {
  key: string;
  /** In time order. */
  days: DayWork[];
  exact: CostSum;
  cost: Cost;
}

const REST: Heading = { key: "the rest", project: null, branch: null, pr: null, url: null, title: null };

/** The branches or pull requests, the most expensive first, and then the rest, which add up to the total. */
export function addUpByWork(
  archive: Archive,
  scope: Scope,
  { by, limit }: { by: "branch" | "pr"; limit?: number },
): { rows: WorkRow[]; total: Cost & { minutes: number } } {
  const labels = listLabels(archive);
  const groups = groupBy(listDayWork(archive, scope), ({ project, branch, request }) =>
    by === "pr" ? request?.name : branch && `${labels.get(project)}:${branch}`,
  );
  const pieces = [...groups].flatMap(([key, days]): Piece | [] => {
    const sums = days.filter(hasRequests).map((day) => day.sum);
    const exact = addSumsExactly(sums);
    return sums.length > 0 ? { key: key ?? "", days, exact, cost: addSums([exact]) } : [];
  });
  const named = pieces
    .filter(({ key }) => key)
    .sort((a, b) => (b.cost.usd ?? 0) - (a.cost.usd ?? 0) || b.cost.output - a.cost.output);
  const times = shareTime(
    named.map(({ days }) => days.flatMap(({ periods }) => periods)),
    scope,
  );
  const shown = named.slice(0, limit);
  const rest = [...named.slice(shown.length), ...pieces.filter(({ key }) => !key)];
  const total = addSums(pieces.map(({ exact }) => exact));
  const rows = [
    ...shown.map((piece) => ({ ...describePiece(archive, piece, labels), ...piece.cost })),
    { ...REST, ...addSums(rest.map(({ exact }) => exact)) },
  ];
  const { minutes } = totalHours(archive, scope);
  const shownTimes = times.slice(0, shown.length);
  const restTime = Math.max(0, minutes * MINUTE - sum(shownTimes, (time) => time));
  const rowMinutes = apportion(minutes, [...shownTimes, restTime]);
  const millionths = apportion(
    Math.round((total.usd ?? 0) * MILLION),
    rows.map(({ usd }) => usd ?? 0),
  );
  return {
    total: { ...total, minutes },
    rows: rows.map((row, index) => ({
      ...row,
      usd: row.usd && (millionths[index] ?? 0) / MILLION,
      minutes: rowMinutes[index] ?? 0,
    })),
  };
}

function hasRequests(day: DayWork): boolean {
  return day.sum.requests > 0;
}

/** Work without a pull request's title has that of its first session. */
function describePiece(archive: Archive, { key, days }: Piece, labels: Map<number, string>): Heading {
  const { project, branch = null, session } = days.find(hasRequests) as DayWork;
  const request = unique(days.map(({ request }) => request)).findLast(Boolean);
  const title = request?.title || getSession(archive, session).title || null;
  const [pr, url] = [request?.name ?? null, request?.url ?? null];
  return { key, project: labels.get(project) ?? null, branch, pr, url, title };
}

/** Whole numbers in proportion to the weights, whose sum is `total`. */
function apportion(total: number, weights: number[]): number[] {
  const scale = total / (sum(weights, (weight) => weight) || 1);
  let reached = 0;
  return weights.map((weight) => {
    const before = Math.round(reached * scale);
    reached += weight;
    return Math.round(reached * scale) - before;
  });
}
