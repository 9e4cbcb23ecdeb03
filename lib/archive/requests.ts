import type { Charge, Tokens, Usage } from "../events/event.ts";
import { remember, unique } from "../system/collections.ts";
import { hashNumber } from "../system/hash.ts";
import { MINUTE } from "../system/time.ts";
import type { Archive } from "./archive.ts";
import { noteModel } from "./price-sheets.ts";
import { tierOf } from "./price-tiers.ts";
import { placeCondition, type Scope } from "./scope.ts";

export const QUARTER = 15 * MINUTE;
export const TOKEN_KINDS = ["input", "output", "cacheWrite5m", "cacheWrite1h", "cacheRead"] as const;
const AMOUNTS = [...TOKEN_KINDS, "webSearches", "usd"] as const;

export interface Request {
  key: number;
  session: number;
  place: number;
  usage: Charge & Pick<Usage, "extras"> & { time: number };
}

/** A row of the table. */
export type StoredRequest = Omit<Request, "usage"> &
  Required<Omit<Charge, "modifiers">> & { time: number; modifiers: string };

/** The requests of one session, quarter of an hour and place that have the same prices. */
export interface Spend extends Charge {
  session: number;
  time: number;
  place: number;
  tier: number;
  requests: number;
}

/** A request that is seen again stays with its first session, and keeps its fullest counts. Each extra gets a row. */
export function saveRequests(archive: Archive, requests: Request[]): void {
  const changes: SpendChanges = new Map();
  const save = (request: Request): Request => {
    const known = insertRequest(archive, "IGNORE", request) ? undefined : findRequest(archive, request.key);
    if (known && !isFuller(request.usage, known.usage)) return known;
    const saved = known ? { ...known, usage: { ...request.usage, time: known.usage.time } } : request;
    if (known) {
      insertRequest(archive, "REPLACE", saved);
      countSpend(changes, known, -1);
    }
    countSpend(changes, saved, 1);
    return saved;
  };
  for (const request of requests) {
    const saved = save(request);
    for (const [index, extra] of (request.usage.extras ?? []).entries())
      save({ ...saved, key: hashNumber(`${saved.key} extra ${index}`), usage: { ...extra, time: saved.usage.time } });
  }
  saveSpend(archive, changes);
}

/** Gives a stored request what was not kept of it when it was first read. A request that is not stored stays out. */
export function completeRequest(archive: Archive, key: number, usage: Request["usage"]): void {
  const known = hasMoreThanTokens(usage) && findRequest(archive, key);
  if (!known) return;
  saveRequests(archive, [{ ...known, usage }]);
  // The day's file shows its cost.
  archive.run(`UPDATE days SET dueAt = 0 WHERE "from" <= ?1 AND "to" > ?1 AND stamp NOT NULL`, known.usage.time);
}

/** Gives a stored request other counts, even smaller ones. */
export function replaceRequest(archive: Archive, known: Request, usage: Request["usage"]): void {
  removeRequests(archive, [known]);
  saveRequests(archive, [{ ...known, usage }]);
}

/** The other requests of the same quarter of an hour still count. */
export function removeRequests(archive: Archive, requests: Request[]): void {
  const changes: SpendChanges = new Map();
  for (const request of requests) {
    archive.run("DELETE FROM requests WHERE key = ?", request.key);
    countSpend(changes, request, -1);
  }
  saveSpend(archive, changes);
  for (const session of unique(requests.map((request) => request.session)))
    archive.run("DELETE FROM spend WHERE session = ? AND requests <= 0", session);
}

/** Of all sessions in scope, or of these. */
export function listSpend(archive: Archive, scope: Scope, sessions?: number[]): Spend[] {
  // An archive that no writer has migrated yet has only tokens.
  const extras = archive.value("PRAGMA user_version") === 1 ? "'[]', 0, 0" : "modifiers, webSearches, usd";
  // Arrays are written and parsed in half the time of objects.
  const sql = `SELECT json_group_array(json_array(session, time, place, model, tier, requests,
      input, output, cacheWrite5m, cacheWrite1h, cacheRead, ${extras})) FROM spend
    WHERE ${spendInScope(scope)}${sessions ? ` AND session IN (${sessions})` : ""}`;
  const parsed = new Map<string, Charge["modifiers"]>();
  return archive.json<SpendRow[]>(sql).map((row) => ({
    session: row[0],
    time: row[1],
    place: row[2],
    model: row[3],
    tier: row[4],
    requests: row[5],
    input: row[6],
    output: row[7],
    cacheWrite5m: row[8],
    cacheWrite1h: row[9],
    cacheRead: row[10],
    modifiers: remember(parsed, row[11], () => JSON.parse(row[11])),
    webSearches: row[12],
    usd: row[13],
  }));
}

export function spendInScope(scope: Scope): string {
  const session = scope.session === undefined ? "" : ` AND session = ${scope.session}`;
  // A unary `+` stops SQLite from using the index of times, which is slower than the table if most of it is read.
  const time = scope.from > 0 ? "time" : "+time";
  return `${time} > ${scope.from - QUARTER} AND ${time} < ${scope.to} AND requests > 0${session}${placeCondition(scope)}`;
}

type SpendRow = [
  session: number,
  time: number,
  place: number,
  model: string,
  tier: number,
  requests: number,
  input: number,
  output: number,
  cacheWrite5m: number,
  cacheWrite1h: number,
  cacheRead: number,
  modifiers: string,
  webSearches: number,
  usd: number,
];

export function noTokens(): Tokens {
  return { input: 0, output: 0, cacheWrite5m: 0, cacheWrite1h: 0, cacheRead: 0 };
}

export function readRequest({ key, session, place, modifiers, ...usage }: StoredRequest): Request {
  return { key, session, place, usage: { ...usage, modifiers: JSON.parse(modifiers) } };
}

export function findRequest(archive: Archive, key: number): Request | undefined {
  const row = archive.get<StoredRequest>("SELECT * FROM requests WHERE key = ?", key);
  return row && readRequest(row);
}

function isFuller(usage: Charge, known: Charge): boolean {
  if (usage.output !== known.output) return usage.output > known.output;
  return hasMoreThanTokens(usage) && !hasMoreThanTokens(known);
}

function hasMoreThanTokens({ modifiers, webSearches, usd, extras }: Charge & Pick<Usage, "extras">): boolean {
  return Boolean(modifiers?.length || webSearches || usd || extras?.length);
}

function insertRequest(
  archive: Archive,
  onConflict: "IGNORE" | "REPLACE",
  { key, session, place, usage }: Request,
): boolean {
  const sql = `INSERT OR ${onConflict} INTO requests (key, session, time, place, model, modifiers, ${AMOUNTS})
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
  const amounts = AMOUNTS.map((amount) => usage[amount] ?? 0);
  return archive.run(sql, key, session, usage.time, place, usage.model, storeModifiers(usage), ...amounts) > 0;
}

function storeModifiers({ modifiers = [] }: Charge): string {
  return JSON.stringify(modifiers);
}

/** What is to be added to rows of `spend`. `group` is a row's primary key. */
type SpendChanges = Map<
  string,
  { model: string; group: (string | number)[]; sums: Record<"requests" | (typeof AMOUNTS)[number], number> }
>;

function countSpend(changes: SpendChanges, { session, place, usage }: Request, sign: number): void {
  const { time, model, usd } = usage;
  const group = [session, time - (time % QUARTER), place, model, tierOf(usage), storeModifiers(usage), usd ? 1 : 0];
  const { sums } = remember(changes, group.join(), () => ({
    model,
    group,
    sums: { requests: 0, ...noTokens(), webSearches: 0, usd: 0 },
  }));
  sums.requests += sign;
  for (const amount of AMOUNTS) sums[amount] += sign * (usage[amount] ?? 0);
}

function saveSpend(archive: Archive, changes: SpendChanges): void {
  for (const model of new Set([...changes.values()].map(({ model }) => model))) noteModel(archive, model);
  const additions = ["requests", ...AMOUNTS].map((column) => `${column} = ${column} + excluded.${column}`);
  const sql = `INSERT INTO spend VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET ${additions}`;
  for (const { group, sums } of changes.values()) archive.run(sql, ...group, ...Object.values(sums));
}

export function hasSpendOf(archive: Archive, agent: string): boolean {
  const sql = "SELECT 1 FROM sessions WHERE agent = ? AND EXISTS (SELECT 1 FROM spend WHERE session = sessions.id)";
  return archive.value(sql, agent) !== undefined;
}
