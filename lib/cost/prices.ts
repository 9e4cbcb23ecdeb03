import * as z from "zod/mini";
import type { Archive } from "../archive/archive.ts";
import { getPriceSheet, type PriceSheet } from "../archive/price-sheets.ts";
import { readStoredSettings } from "../config.ts";
import type { Tokens } from "../events/event.ts";
import { remember } from "../system/collections.ts";
import { UsageError } from "../system/errors.ts";
import { paths } from "../system/paths.ts";

const MILLION = 1_000_000;

const price = z.number().check(z.nonnegative());
const pricesSchema = z.record(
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

/** The prices in config.json, else those that the table gives for that time. */
export function loadPriceList(archive: Archive): PriceList {
  const own = readConfiguredPrices();
  const sheets = new Map<string, PriceSheet>();
  return (model, tier, time) =>
    own.get(model) ??
    remember(sheets, model, () => getPriceSheet(archive, model)).rates.findLast(
      (rates) => rates.since <= time && rates.tier <= tier,
    );
}

function readConfiguredPrices(): Map<string, Tokens> {
  const prices = pricesSchema.safeParse(readStoredSettings().prices ?? {}).data;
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
