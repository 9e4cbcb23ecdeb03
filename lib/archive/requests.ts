import type { Occasion, Usage } from "../sources/event.ts";
import type { Archive } from "./archive.ts";

/** A request that is seen again stays with its first session, and keeps its largest output. */
export function saveRequest(
  archive: Archive,
  key: number,
  session: number,
  place: number,
  usage: Usage & Occasion,
): void {
  const { time, model, subagent, contextWindow, input, output, cacheWrite5m, cacheWrite1h, cacheRead } = usage;
  const sql = `INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET (input, output, cacheWrite5m, cacheWrite1h, cacheRead)
      = (excluded.input, excluded.output, excluded.cacheWrite5m, excluded.cacheWrite1h, excluded.cacheRead)
    WHERE excluded.output > output`;
  const origin = [key, session, time, place, model, subagent ? 1 : 0, contextWindow ?? null];
  archive.run(sql, ...origin, input, output, cacheWrite5m, cacheWrite1h, cacheRead);
}
