import type { Tokens } from "../events/event.ts";
import { DAY, type Period } from "../system/time.ts";
import type { Archive } from "./archive.ts";
import { noteModel } from "./price-sheets.ts";
import { type Spend, TOKEN_KINDS } from "./requests.ts";

/** What a call counts against: the daily cap, the part of it that headless runs may use, or nothing. */
export type Allowance = "automatic" | "headless" | "requested";

export interface Call {
  time: number;
  /** `ok`, or the cause of the failure; null while it runs, or if its process died. */
  outcome: string | null;
  message: string | null;
  /** Like `askedModel`, this is absent until a writer has migrated the archive. */
  retryAt?: number | null;
}

export interface CallTotals {
  calls: number;
  automatic: number;
  headless: number;
  tokens: number;
}

export function beginCall(archive: Archive, purpose: string, allowance: Allowance, askedModel: string): number {
  const sql = "INSERT INTO calls (time, purpose, allowance, askedModel) VALUES (?, ?, ?, ?) RETURNING id";
  return archive.value(sql, Date.now(), purpose, allowance, askedModel) as number;
}

/** An answer that was of no use has cost as much as any. */
export function endCall(
  archive: Archive,
  id: number,
  result: { ok: true; model: string; tokens: Tokens } | { ok: false },
  failure?: { cause: string; message: string; retryAt?: number },
): void {
  archive.run(
    "UPDATE calls SET outcome = ?, message = ?, retryAt = ? WHERE id = ?",
    failure?.cause ?? "ok",
    failure?.message ?? null,
    failure?.retryAt ?? null,
    id,
  );
  if (!result.ok) return;
  noteModel(archive, result.model);
  const { input, output, cacheWrite5m, cacheWrite1h, cacheRead } = result.tokens;
  const sql = `UPDATE calls SET (model, input, output, cacheWrite5m, cacheWrite1h, cacheRead)
    = (?, ?, ?, ?, ?, ?) WHERE id = ?`;
  archive.run(sql, result.model, input, output, cacheWrite5m, cacheWrite1h, cacheRead, id);
}

export function totalCallsSince(archive: Archive, since: number): CallTotals {
  const sql = `SELECT count(*) AS calls,
      count(*) FILTER (WHERE allowance != 'requested') AS automatic,
      count(*) FILTER (WHERE allowance = 'headless') AS headless,
      total(input + output + cacheWrite5m + cacheWrite1h + cacheRead) AS tokens
    FROM calls WHERE time >= ? AND outcome IS NOT 'missing'`;
  return archive.get(sql, since) as CallTotals;
}

/** The calls that have failed since the last good one, the latest first. */
export function listFailedCalls(archive: Archive): Call[] {
  return archive.all(`SELECT * FROM calls WHERE outcome IS NOT NULL
    AND id > coalesce((SELECT id FROM calls WHERE outcome = 'ok' ORDER BY id DESC LIMIT 1), 0) ORDER BY id DESC`);
}

export function findLastAnswer(archive: Archive): { askedModel?: string | null; model: string } | undefined {
  return archive.get("SELECT * FROM calls WHERE model IS NOT NULL ORDER BY id DESC LIMIT 1");
}

/** What our own calls have used. They are far too small for any tier but the first. */
export function listOwnSpend(archive: Archive, { from, to }: Period): Omit<Spend, "session" | "place">[] {
  const sql = `SELECT min(time) AS time, model, 0 AS tier, count(*) AS requests, ${TOKEN_KINDS.map((kind) => `sum(${kind}) AS ${kind}`)}
    FROM calls WHERE time >= ? AND time < ? AND model IS NOT NULL GROUP BY model, time / ${DAY}`;
  return archive.all(sql, from, to);
}
