import type { Cost } from "./cost.ts";

/** `$1.20`; `$1.20+` if some of it has no price; `unpriced` if none has. */
export function formatDollars({ usd, unpriced }: Pick<Cost, "usd" | "unpriced">): string {
  if (usd === null) return "unpriced";
  return `${usd > 0 && usd < 0.005 ? "<$0.01" : `$${usd.toFixed(2)}`}${unpriced.length > 0 ? "+" : ""}`;
}

/** For a sentence, where there is room to say what the dollars mean. */
export function describeCost(cost: Cost): string {
  const lacking = cost.unpriced.length > 0 ? ` (no price for ${cost.unpriced.join(", ")})` : "";
  return cost.usd === null ? `unpriced${lacking}` : `${formatDollars(cost)} API equivalent${lacking}`;
}

/** `950`, `12.3k`, `4.5M` */
export function formatTokens(count: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, count * 1.0005)) / 3));
  const scaled = count / 1000 ** power;
  return power === 0 ? String(Math.round(count)) : `${scaled.toFixed(scaled < 100 ? 1 : 0)}${"kMB"[power - 1]}`;
}

export function totalTokens({ input, output, cacheWrite, cacheRead }: Cost): number {
  return input + output + cacheWrite + cacheRead;
}
