import type { Tokens } from "../events/event.ts";

/**
 * The sizes of input above which some model's prices change. Requests of one tier all have the same prices, so their
 * sum costs exactly what they cost one by one. A test holds this list against the price table.
 */
export const TIER_STARTS = [0, 100_000, 128_000, 199_999, 200_000, 256_000, 272_000, 512_000];

/** All that was sent with a request. */
export function contextOf({ input, cacheWrite5m, cacheWrite1h, cacheRead }: Tokens): number {
  return input + cacheWrite5m + cacheWrite1h + cacheRead;
}

/** A tier is known by its start. */
export function tierOf(tokens: Tokens): number {
  const context = contextOf(tokens);
  return TIER_STARTS.findLast((start) => context > start) ?? 0;
}
