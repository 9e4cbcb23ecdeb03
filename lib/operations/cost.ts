import { startOfISOWeek } from "date-fns/startOfISOWeek";
import type { Archive } from "../archive/archive.ts";
import { listOwnSpend } from "../archive/calls.ts";
import { listSpend } from "../archive/requests.ts";
import type { Scope } from "../archive/scope.ts";
import { listSessionNames } from "../archive/sessions.ts";
import { addSums, addUp, addUpExactly, type Cost, type CostSum } from "../cost/cost.ts";
import { formatDollars, formatTokens, isUnrecorded, listUnpricedModels, totalTokens } from "../cost/format.ts";
import { loadPriceList } from "../cost/prices.ts";
import { listDayCosts } from "../sessions/totals.ts";
import { groupBy, remember } from "../system/collections.ts";
import { formatDate, formatDuration, MINUTE } from "../system/time.ts";
import { formatCsv } from "../text/csv.ts";
import { type Column, formatTable, indent } from "../text/layout.ts";
import { shorten } from "../text/shorten.ts";
import type { Style } from "../text/style.ts";
import { FILTERS, readScope } from "./filters.ts";
import { choice, count, defineOperation, flag } from "./operation.ts";

const GROUPINGS = ["day", "week", "month", "project", "model", "agent", "session", "branch", "pr"] as const;
const BY_TIME = ["day", "week", "month"];
const CSV_COLUMNS = ["requests", "input", "output", "cacheWrite5m", "cacheWrite1h", "cacheRead"] as const;
const OWN_LINE = "ccrecall's summaries";
const BAR_WIDTH = 12;

/** Only branches and pull requests have a title and active time. */
type Row = Cost & { key: string; title?: string | null; minutes?: number };

export default defineOperation({
  input: {
    by: choice("group", "what to group the rows by", GROUPINGS),
    ...FILTERS,
    limit: count("at most this many rows; the total still includes every row"),
    csv: flag("print CSV"),
  },
  examples: ["cost", "cost --by project --since 30d", "cost --by pr", "cost --by month --csv"],
  async run({ by, limit, csv: _, ...filters }, caller) {
    const scope = await readScope(filters, caller);
    const { archive } = caller;
    const prices = loadPriceList(archive);
    // Our calls cover several projects at once, so they belong to none.
    const summaries = addUp(scope.projects || scope.session ? [] : listOwnSpend(archive, scope), prices);
    if (isWork(by)) {
      const { addUpByWork } = await import("../insight/cost/by-work.ts");
      const { rows, total } = addUpByWork(archive, scope, { by, limit });
      return { by, total, rows, summaries };
    }
    const groups = groupCosts(archive, scope, by);
    const total: Omit<Row, "key"> = addSums(groups.flatMap(([, sums]) => sums));
    const rows: Row[] = groups.map(([key, sums]) => ({ key, [by]: key, ...addSums(sums) }));
    rows.sort((a, b) =>
      BY_TIME.includes(by) ? (a.key < b.key ? 1 : -1) : (b.usd ?? 0) - (a.usd ?? 0) || b.output - a.output,
    );
    const shown = rows.slice(0, limit);
    return { by, total, rows: BY_TIME.includes(by) ? shown.reverse() : shown, summaries };
  },
  text({ by, total, rows, summaries }, style, { csv }) {
    const own = summaries.requests > 0 ? [{ ...summaries, key: OWN_LINE }] : [];
    if (csv) return formatRowsAsCsv(by, [...rows, ...own]);
    if (total.requests + summaries.requests === 0)
      return "No requests are recorded for that. `ccrecall sync` reads any that are new.";
    const models = listUnpricedModels(total);
    const unpriced =
      models.length > 0 ? ` Unpriced: ${models.join(", ")}; "prices" in config.json sets their prices.` : "";
    const unrecorded = models.length < total.unpriced.length ? " The tokens of some turns were not recorded." : "";
    const columns = isWork(by) ? chooseWorkColumns(by, style) : chooseColumns(by, rows, style);
    const table = formatTable([...rows, { ...total, key: "total" }, ...own], columns, style);
    return `${table}\n\n${style.dim(indent(`Dollars are an API equivalent, not what a subscription costs.${unpriced}${unrecorded}`, "", style))}`;
  },
});

function isWork(by: string): by is "branch" | "pr" {
  return by === "branch" || by === "pr";
}

function formatRowsAsCsv(by: string, rows: Row[]): string {
  const extras = isWork(by) ? (["minutes", "title"] as const) : [];
  return formatCsv([
    [by, ...CSV_COLUMNS, "usd", ...extras],
    ...rows.map((row) => [
      row.key,
      ...CSV_COLUMNS.map((column) => row[column]),
      row.usd ?? "unpriced",
      ...extras.map((column) => row[column] ?? ""),
    ]),
  ]);
}

function groupCosts(archive: Archive, scope: Scope, by: (typeof GROUPINGS)[number]): [string, CostSum[]][] {
  if (by === "session") {
    const groups = groupBy(listSpend(archive, scope), ({ session }) => session);
    const uids = listSessionNames(archive, "uid", [...groups.keys()]);
    const prices = loadPriceList(archive);
    return [...groups].map(([session, own]) => [uids.get(session) ?? "", [addUpExactly(own, prices)]]);
  }
  const periods = new Map<string, string>();
  const groups = groupBy(listDayCosts(archive, scope), (cost) =>
    by === "project" || by === "model" || by === "agent"
      ? cost[by]
      : remember(periods, cost.date, () => namePeriod(cost.date, by)),
  );
  return [...groups].map(([key, own]) => [key, own.map(({ sum }) => sum)]);
}

/** The day, the Monday of the week or the month that a date is in. */
function namePeriod(date: string, by: string): string {
  if (by === "week") return formatDate(startOfISOWeek(`${date}T12:00`).getTime());
  return by === "month" ? date.slice(0, 7) : date;
}

function chooseColumns(by: string, rows: Row[], style: Style): Column<Row>[] {
  const most = rows.reduce((highest, { usd }) => Math.max(highest, usd ?? 0), 0);
  const tokens = (title: string, kind: (typeof CSV_COLUMNS)[number]): Column<Row> => ({
    title,
    right: true,
    cell: (row) => (isUnrecorded(row) ? "?" : formatTokens(row[kind])),
  });
  const isRow = new Set(rows);
  const bar = (row: Row): string =>
    isRow.has(row) && row.usd
      ? "▇".repeat(Math.ceil((row.usd / most) * (style.width < 100 ? BAR_WIDTH / 2 : BAR_WIDTH * 2)))
      : "";
  return [
    {
      title: by === "week" ? "week of" : by,
      cell: (row) =>
        by === "session" && isRow.has(row) ? row.key.slice(0, 13) : shorten(row.key, style.width < 100 ? 20 : 40),
    },
    tokens("input", "input"),
    tokens("output", "output"),
    tokens("write 5m", "cacheWrite5m"),
    tokens("write 1h", "cacheWrite1h"),
    tokens("read", "cacheRead"),
    { title: "cost", right: true, cell: formatDollars },
    { title: "", cell: bar },
  ];
}

function chooseWorkColumns(by: string, style: Style): Column<Row>[] {
  return [
    { title: by, cell: ({ key }) => shorten(key, style.width < 100 ? 36 : 52) },
    { title: "tokens", right: true, cell: (row) => (isUnrecorded(row) ? "?" : formatTokens(totalTokens(row))) },
    {
      title: "active",
      right: true,
      cell: ({ minutes }) => (minutes === undefined ? "" : formatDuration(minutes * MINUTE)),
    },
    { title: "cost", right: true, cell: formatDollars },
    { title: "title", cell: ({ title }) => title ?? "" },
  ];
}
