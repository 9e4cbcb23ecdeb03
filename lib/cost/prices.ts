import type { Archive } from "../archive/archive.ts";
import { getPriceSheet, type PriceSheet } from "../archive/price-sheets.ts";
import { type Charge, type PriceModifier, type Tokens, UNRECORDED_MODEL } from "../events/event.ts";
import { remember, unique } from "../system/collections.ts";
import { UsageError } from "../system/errors.ts";
import { asFields, isFields } from "../system/json.ts";
import { paths } from "../system/paths.ts";
import { readStoredSettings } from "../system/stored-settings.ts";

const MILLION = 1_000_000;
const WEB_SEARCH_USD = 0.01;

export interface Price {
  /** Null if none of it has a price. */
  usd: number | null;
  /** The model, or the way of serving it, whose price is missing from `usd`. */
  unpriced?: string;
}

export type PriceList = (spend: Charge & { tier: number; time: number }) => Price;

/** The prices in config.json, else the dollars that the agent recorded, else the list prices of that time. */
export function loadPriceList(archive: Archive): PriceList {
  const configured = readConfiguredPrices();
  const servings = new Map<string, Serving>();
  return (spend) => {
    const { model, tier, time, webSearches = 0 } = spend;
    if (model === UNRECORDED_MODEL) return { usd: null, unpriced: model };
    const own = configured.get(model);
    if (spend.usd && !own) return { usd: spend.usd };
    const key = spend.modifiers?.length ? `${model}\n${spend.modifiers}` : model;
    const { sheet, isLocal, factor, unknown } = remember(servings, key, () =>
      judgeServing(spend, getPriceSheet(archive, model), own !== undefined),
    );
    if (isLocal) return { usd: 0 };

    const searches = webSearches * WEB_SEARCH_USD;
    const { input, output, cacheWrite5m, cacheWrite1h, cacheRead } = spend;
    if (!(input || output || cacheWrite5m || cacheWrite1h || cacheRead)) return { usd: searches };
    const rates = own ?? sheet.rates.findLast((rates) => rates.since <= time && rates.tier <= tier);
    if (!rates) return { usd: searches || null, unpriced: model };
    const tokens =
      input * rates.input +
      output * rates.output +
      cacheWrite5m * rates.cacheWrite5m +
      cacheWrite1h * rates.cacheWrite1h +
      cacheRead * rates.cacheRead;
    return { usd: factor * tokens + searches, unpriced: unknown && `${model} (${unknown})` };
  };
}

/** The prices in config.json as one text. A cached total holds only while this stays the same. */
export function describeConfiguredPrices(): string {
  return JSON.stringify([...readConfiguredPrices()]);
}

/** What the way in which a model was served does to its price. */
interface Serving {
  sheet: PriceSheet;
  isLocal: boolean;
  factor: number;
  /** A modifier whose factor is not known. */
  unknown?: PriceModifier;
}

function judgeServing(charge: Charge, sheet: PriceSheet, hasOwnPrice: boolean): Serving {
  const shown = unique([...(charge.modifiers ?? []), ...(sheet.modifiers ?? [])]);
  // A configured price is the price of that name in the place where the user runs it.
  const modifiers = hasOwnPrice ? shown.filter((modifier) => isOnTopOfOwnPrice(modifier, sheet)) : shown;
  return {
    sheet,
    isLocal: modifiers.includes("local"),
    factor: modifiers.reduce((product, modifier) => product * (sheet.factors?.[modifier] ?? 1), 1),
    unknown: modifiers.find((modifier) => sheet.factors?.[modifier] === undefined),
  };
}

function isOnTopOfOwnPrice(modifier: PriceModifier, sheet: PriceSheet): boolean {
  return modifier !== "regional" && modifier !== "local" && !sheet.modifiers?.includes(modifier);
}

function readConfiguredPrices(): Map<string, Tokens> {
  const prices = readStoredSettings().prices ?? {};
  if (!isFields(prices)) throw describeWrongPrices();
  return new Map(Object.entries(prices).map(([model, price]) => [model, readRates(price)]));
}

function readRates(price: unknown): Tokens {
  const { input, output, cacheRead = input, cacheWrite5m = input, cacheWrite1h = cacheWrite5m } = asFields(price);
  return {
    input: readRate(input),
    output: readRate(output),
    cacheRead: readRate(cacheRead),
    cacheWrite5m: readRate(cacheWrite5m),
    cacheWrite1h: readRate(cacheWrite1h),
  };
}

/** In dollars for one token. */
function readRate(dollars: unknown): number {
  if (typeof dollars !== "number" || !Number.isFinite(dollars) || dollars < 0) throw describeWrongPrices();
  return dollars / MILLION;
}

function describeWrongPrices(): UsageError {
  return new UsageError(
    `prices in ${paths.config} must look like {"my-model": {"input": 3, "output": 15}}, in dollars for a million tokens.`,
  );
}
