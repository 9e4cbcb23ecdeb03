import type { Tokens } from "../events/event.ts";

/** For agents whose count of what was sent includes what was read from the cache, and written to it. */
export function splitTokens(counts: { sent: number; output: number; cacheRead: number; cacheWrite?: number }): Tokens {
  const { sent, output, cacheRead, cacheWrite = 0 } = counts;
  const input = Math.max(0, sent - cacheRead - cacheWrite);
  return { input, output, cacheRead, cacheWrite5m: cacheWrite, cacheWrite1h: 0 };
}
