import { calcPrice, type PriceCalculation } from "@pydantic/genai-prices";
import * as z from "zod/mini";
import { readStoredSettings } from "../config.ts";
import type { Tokens } from "../sources/event.ts";
import { remember } from "../system/collections.ts";
import { UsageError } from "../system/errors.ts";
import { paths } from "../system/paths.ts";
import { DAY } from "../system/time.ts";

const MILLION = 1_000_000;

/** Models that are newer than the table. Claude Code's own `cost-state` records price them exactly like these. */
const PRICED_LIKE = new Map([
  ["claude-opus-5-6", "claude-opus-5-5"],
  ["claude-sonnet-5-6", "claude-sonnet-5-5"],
]);

const price = z.number().check(z.nonnegative());
const ownPrices = z.record(
  z.string(),
  z.object({
    input: price,
    output: price,
    cacheRead: z.optional(price),
    cacheWrite5m: z.optional(price),
    cacheWrite1h: z.optional(price),
  }),
);

/** Dollars for one token of each kind; undefined for a model that has no price. */
export type PriceList = (model: string, tier: number, time: number) => Tokens | undefined;

/** The prices in config.json, else those that the table gives for that day. */
export function loadPriceList(): PriceList {
  const own = readOwnPrices();
  const models = new Map<string, PriceCalculation | null>();
  const rates = new Map<string, Tokens | undefined>();
  return (model, tier, time) => {
    const listed = own.has(model) ? null : remember(models, model, () => findModel(model));
    const day = Array.isArray(listed?.model.prices) ? Math.floor(time / DAY) : 0;
    return remember(rates, `${model} ${tier} ${day}`, () => (listed ? readRates(listed, tier, time) : own.get(model)));
  };
}

export function findContextWindow(model: string): number | undefined {
  return findModel(model)?.model.context_window;
}

function findModel(model: string): PriceCalculation | null {
  return calcPrice({ input_tokens: 1 }, model) ?? calcPrice({ input_tokens: 1 }, PRICED_LIKE.get(model) ?? model);
}

/** The table prices whole requests, so each rate is read off a request that has just crossed into the tier. */
function readRates({ provider, model }: PriceCalculation, tier: number, time: number): Tokens {
  const size = tier + 1;
  const options = {
    provider: { ...provider, models: [{ ...model, match: { equals: model.id } }] },
    timestamp: new Date(time),
  };
  const cost = (usage: object): number =>
    calcPrice({ input_tokens: size, ...usage }, model.id, options)?.total_price ?? 0;
  return {
    input: cost({}) / size,
    output: (cost({ output_tokens: MILLION }) - cost({})) / MILLION,
    cacheWrite5m: cost({ cache_write_tokens: size }) / size,
    cacheWrite1h: cost({ cache_write_tokens: size, cache_write_1h_tokens: size }) / size,
    cacheRead: cost({ cache_read_tokens: size }) / size,
  };
}

function readOwnPrices(): Map<string, Tokens> {
  const prices = ownPrices.safeParse(readStoredSettings().prices ?? {}).data;
  if (!prices) {
    throw new UsageError(
      `prices in ${paths.config} must look like {"my-model": {"input": 3, "output": 15}}, in dollars for a million tokens.`,
    );
  }
  return new Map(
    Object.entries(prices).map(
      ([model, { input, output, cacheRead = input, cacheWrite5m = input, cacheWrite1h = cacheWrite5m }]) => [
        model,
        {
          input: input / MILLION,
          output: output / MILLION,
          cacheRead: cacheRead / MILLION,
          cacheWrite5m: cacheWrite5m / MILLION,
          cacheWrite1h: cacheWrite1h / MILLION,
        },
      ],
    ),
  );
}
