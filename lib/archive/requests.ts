import type { Tokens, Usage } from "../events/event.ts";
import { remember } from "../system/collections.ts";
import { MINUTE } from "../system/time.ts";
import type { Archive } from "./archive.ts";
import { noteModel } from "./price-sheets.ts";
import { tierOf } from "./price-tiers.ts";
import { placeCondition, type Scope } from "./scope.ts";

export const QUARTER = 15 * MINUTE;
export const TOKEN_KINDS = ["input", "output", "cacheWrite5m", "cacheWrite1h", "cacheRead"] as const;

export interface Request {
  key: number;
  session: number;
  place: number;
  usage: Pick<Usage, "model"> & Tokens & { time: number };
}

/** The requests of one session, quarter of an hour, place, model and price tier. */
export interface Spend extends Tokens {
  session: number;
  time: number;
  place: number;
  model: string;
  tier: number;
  requests: number;
}

/** A request that is seen again stays with its first session, and keeps its largest output. */
export function saveRequests(archive: Archive, requests: Request[]): void {
  const changes = new Map<string, Spend>();
  const count = ({ session, place, usage }: Request, sign: number): void => {
    const group = {
      session,
      time: usage.time - (usage.time % QUARTER),
      place,
      model: usage.model,
      tier: tierOf(usage),
    };
    const spend = remember(changes, Object.values(group).join(), () => ({ ...group, requests: 0, ...noTokens() }));
    spend.requests += sign;
    for (const kind of TOKEN_KINDS) spend[kind] += sign * usage[kind];
  };
  for (const request of requests) {
    if (insertRequest(archive, "IGNORE", request)) {
      count(request, 1);
      continue;
    }
    const known = archive.get("SELECT * FROM requests WHERE key = ?", request.key) as Request & Request["usage"];
    if (request.usage.output <= known.output) continue;
    const grown = { ...known, usage: { ...request.usage, time: known.time } };
    insertRequest(archive, "REPLACE", grown);
    count({ ...known, usage: known }, -1);
    count(grown, 1);
  }
  for (const model of new Set(requests.map(({ usage }) => usage.model))) noteModel(archive, model);
  const additions = ["requests", ...TOKEN_KINDS].map((column) => `${column} = ${column} + excluded.${column}`);
  const sql = `INSERT INTO spend VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET ${additions}`;
  for (const spend of changes.values()) archive.run(sql, ...Object.values(spend));
}

export function listSpend(archive: Archive, scope: Scope): Spend[] {
  const session = scope.session === undefined ? "" : ` AND session = ${scope.session}`;
  const period = scope.from > 0 ? "time" : "+time";
  const fields = ["session", "time", "place", "model", "tier", "requests", ...TOKEN_KINDS];
  const sql = `SELECT json_group_array(json_object(${fields.map((field) => `'${field}', ${field}`)})) FROM spend
    WHERE ${period} > ${scope.from - QUARTER} AND ${period} < ${scope.to} AND requests > 0${session}${placeCondition(scope)}`;
  return archive.json(sql);
}

export function noTokens(): Tokens {
  return { input: 0, output: 0, cacheWrite5m: 0, cacheWrite1h: 0, cacheRead: 0 };
}

function insertRequest(
  archive: Archive,
  onConflict: "IGNORE" | "REPLACE",
  { key, session, place, usage }: Request,
): boolean {
  const { time, model, input, output, cacheWrite5m, cacheWrite1h, cacheRead } = usage;
  const sql = `INSERT OR ${onConflict} INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
  return archive.run(sql, key, session, time, place, model, input, output, cacheWrite5m, cacheWrite1h, cacheRead) > 0;
}
