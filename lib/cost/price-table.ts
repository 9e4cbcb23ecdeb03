import { calcPrice, type PriceCalculation } from "@pydantic/genai-prices";
import type { PriceSheet } from "../archive/price-sheets.ts";
import { TIER_STARTS } from "../archive/price-tiers.ts";
import type { Tokens } from "../events/event.ts";

const MILLION = 1_000_000;

/** Models that are newer than the table. Claude Code's own `cost-state` records price them exactly like these. */
const PRICED_LIKE = new Map([
  ["claude-opus-5-6", "claude-opus-5-5"],
  ["claude-sonnet-5-6", "claude-sonnet-5-5"],
]);

/** All that the table says of a model. Loading and asking it takes longer than `cost` may, so the answer is stored. */
export function lookUpModel(model: string): PriceSheet {
  const listed =
    calcPrice({ input_tokens: 1 }, model) ?? calcPrice({ input_tokens: 1 }, PRICED_LIKE.get(model) ?? model);
  if (!listed) return { rates: [] };
  const prices = JSON.stringify(listed.model.prices);
  const starts = [0, ...[...prices.matchAll(/"start_date":"([^"]+)"/g)].map(([, date = ""]) => Date.parse(date))];
  const tiers = TIER_STARTS.filter((tier) => tier === 0 || prices.includes(`"start":${tier},`));
  const rates = starts
    .sort((a, b) => a - b)
    .flatMap((since) => tiers.map((tier) => ({ since, tier, ...readRates(listed, tier, since) })));
  return { contextWindow: listed.model.context_window, rates };
}

/** The table prices whole requests, so each rate is read off a request that has just crossed into the tier. */
function readRates({ provider, model }: PriceCalculation, tier: number, time: number): Tokens {
  const size = tier + 1;
  const options = {
    provider: { ...provider, models: [{ ...model, match: { equals: model.id.toLowerCase() } }] },
    timestamp: new Date(time),
  };
  const cost = (usage: object): number =>
    calcPrice({ input_tokens: size, ...usage }, model.id, options)?.total_price ?? 0;
  const plain = cost({});
  return {
    input: plain / size,
    output: (cost({ output_tokens: MILLION }) - plain) / MILLION,
    cacheWrite5m: cost({ cache_write_tokens: size }) / size,
    cacheWrite1h: cost({ cache_write_tokens: size, cache_write_1h_tokens: size }) / size,
    cacheRead: cost({ cache_read_tokens: size }) / size,
  };
}
