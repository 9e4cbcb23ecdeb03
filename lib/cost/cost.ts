import type { Archive } from "../archive/archive.ts";
import { listSpend, type Spend } from "../archive/requests.ts";
import type { Scope } from "../archive/scope.ts";
import type { Tokens } from "../events/event.ts";
import { unique } from "../system/collections.ts";
import { loadPriceList, type PriceList } from "./prices.ts";

export interface Cost extends Tokens {
  requests: number;
  /** Both kinds. */
  cacheWrite: number;
  /** What the priced requests would cost at API prices; null if none is priced. */
  usd: number | null;
  /** The models that have no price, and those such as `gpt-5 (fast)` whose surcharge is not known. */
  unpriced: string[];
}

export function costOf(archive: Archive, scope: Scope): Cost {
  return addUp(listSpend(archive, scope), loadPriceList(archive));
}

/** A part of a cost. Its dollars are not rounded yet. */
export type CostSum = Omit<Cost, "cacheWrite">;

type Priceable = Omit<Spend, "session" | "place">;

export function addUp(spends: Priceable[], prices: PriceList): Cost {
  return addSums(spends.length > 0 ? [addUpExactly(spends, prices)] : []);
}

export function addUpExactly(spends: Priceable[], prices: PriceList): CostSum {
  const total = createSum();
  for (const spend of spends) {
    const { usd, unpriced } = prices(spend);
    addCounts(total, spend, usd);
    if (unpriced && !total.unpriced.includes(unpriced)) total.unpriced.push(unpriced);
  }
  return total;
}

export function addSumsExactly(sums: CostSum[]): CostSum {
  const total = createSum();
  for (const part of sums) {
    addCounts(total, part, part.usd);
    if (part.unpriced.length > 0) total.unpriced = unique([...total.unpriced, ...part.unpriced]);
  }
  return total;
}

export function addSums(sums: CostSum[]): Cost {
  const { requests, input, output, cacheWrite5m, cacheWrite1h, cacheRead, usd, unpriced } = addSumsExactly(sums);
  return {
    requests,
    input,
    output,
    cacheWrite5m,
    cacheWrite1h,
    cacheRead,
    cacheWrite: cacheWrite5m + cacheWrite1h,
    usd: sums.length > 0 ? usd && roundDollars(usd) : 0,
    unpriced: unpriced.sort(),
  };
}

/** To millionths. Rounding to billionths first keeps the order of the additions from deciding a tie. */
function roundDollars(usd: number): number {
  return Math.round(Math.round(usd * 1e9) / 1e3) / 1e6;
}

function createSum(): CostSum {
  return { requests: 0, input: 0, output: 0, cacheWrite5m: 0, cacheWrite1h: 0, cacheRead: 0, usd: null, unpriced: [] };
}

function addCounts(total: CostSum, part: Tokens & { requests: number }, usd: number | null): void {
  total.requests += part.requests;
  total.input += part.input;
  total.output += part.output;
  total.cacheWrite5m += part.cacheWrite5m;
  total.cacheWrite1h += part.cacheWrite1h;
  total.cacheRead += part.cacheRead;
  if (usd !== null) total.usd = (total.usd ?? 0) + usd;
}
