import type { PriceModifier, Usage } from "../../events/event.ts";
import { isOllamaCloudId } from "../../events/model-ids.ts";
import { asCount, asFields, asText, type Fields } from "../../system/json.ts";
import type { Memory } from "../source.ts";
import { splitTokens } from "../tokens.ts";

const SERVICE_TIERS = new Map<unknown, PriceModifier>([
  ["priority", "fast"],
  ["fast", "fast"],
  ["ultrafast", "ultrafast"],
  ["flex", "flex"],
]);
const LOCAL_PROVIDERS = ["oss", "ollama", "ollama-chat", "lmstudio"];

/** A request does not name its service tier or its provider. The thread's latest settings do. */
export function rememberSettings(settings: Fields, memory: Memory): void {
  memory.serviceTier = asText(settings.service_tier);
  memory.provider = asText(settings.model_provider_id) || memory.provider;
}

export function readUsageRecord({ usage, model }: Fields, memory: Memory): Usage[] {
  memory.hasUsageRecords = true;
  return [toUsage(asFields(usage), model ?? memory.model, memory)];
}

/** Older versions have only this event, and repeat it, so it counts only when the running total has changed. */
export function readTokenCount(info: Fields, memory: Memory): Usage[] {
  const total = asCount(asFields(info.total_token_usage).total_tokens);
  if (memory.hasUsageRecords || total === 0 || total === memory.total) return [];
  memory.total = total;
  return [toUsage(asFields(info.last_token_usage), memory.model, memory)];
}

function toUsage(counts: Fields, model: unknown, memory: Memory): Usage {
  const tokens = splitTokens({
    sent: asCount(counts.input_tokens),
    output: asCount(counts.output_tokens),
    cacheRead: asCount(counts.cached_input_tokens),
    cacheWrite: asCount(counts.cache_write_input_tokens),
  });
  return {
    kind: "usage",
    model: asText(model) || "codex",
    modifiers: listModifiers(asText(model), memory),
    contextWindow: asCount(memory.window) || undefined,
    ...tokens,
  };
}

function listModifiers(model: string, { provider, serviceTier }: Memory): PriceModifier[] {
  if (LOCAL_PROVIDERS.includes(asText(provider)) && !isOllamaCloudId(model)) return ["local"];
  const modifier = SERVICE_TIERS.get(serviceTier);
  return modifier ? [modifier] : [];
}
