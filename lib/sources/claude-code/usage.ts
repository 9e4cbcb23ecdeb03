import type { Charge, PriceModifier, Tokens, Usage } from "../../events/event.ts";
import { isRegionalBedrockId, WEB_SEARCH } from "../../events/model-ids.ts";
import { asCount, asFields, asList, asText, type Fields, isFields } from "../../system/json.ts";

/** Bedrock's response has the model's plain name, so only the requested name shows the region. */
export function readUsage(message: Fields, requestedModel: string): Usage {
  const usage = asFields(message.usage);
  const model = asText(message.model) || "unknown";
  const region: PriceModifier[] =
    usage.inference_geo === "us" || isRegionalBedrockId(requestedModel) ? ["regional"] : [];
  const modifiers: PriceModifier[] = usage.speed === "fast" ? ["fast", ...region] : region;
  const extras = listExtraIterations(asList(usage.iterations)).map(
    (iteration): Charge => ({
      model: asText(iteration.model) || model,
      // An advisor answers at its standard speed.
      modifiers: iteration.type === "advisor_message" ? region : modifiers,
      ...readTokens(iteration),
    }),
  );
  const webSearches = asCount(asFields(usage.server_tool_use).web_search_requests);
  return { kind: "usage", model, modifiers, webSearches, extras, ...readTokens(usage) };
}

/**
 * The WebSearch tool makes a request of its own, and its result records only the number of searches. Older versions do
 * not record that number, so the lists of hits in the result are counted instead.
 */
export function readWebSearches({ query, results, durationSeconds, searchCount }: Fields): Usage | undefined {
  if (query === undefined || durationSeconds === undefined || !Array.isArray(results)) return undefined;
  const webSearches = asCount(searchCount ?? results.filter(isFields).length);
  return webSearches > 0 ? { kind: "usage", model: WEB_SEARCH, webSearches, ...readTokens({}) } : undefined;
}

/**
 * The iterations that are billed on top of the request's own counts, which cover only the model that answered. If a
 * fallback model answered, the plain messages are attempts that another model declined, and those are billed if they
 * had any output.
 */
function listExtraIterations(iterations: Fields[]): Fields[] {
  const fallback = iterations.findLast(({ type }) => type === "fallback_message");
  return iterations.filter(({ type, model, output_tokens }) =>
    type === "message"
      ? fallback && model !== fallback.model && asCount(output_tokens) > 0
      : type === "advisor_message" || type === "compaction",
  );
}

/** The split of cache writes can be missing or disagree with their total, which is what was billed. */
function readTokens(usage: Fields): Tokens {
  const split = asFields(usage.cache_creation);
  const longLived = asCount(split.ephemeral_1h_input_tokens);
  const written = asCount(usage.cache_creation_input_tokens ?? longLived + asCount(split.ephemeral_5m_input_tokens));
  const cacheWrite1h = Math.min(longLived, written);
  return {
    input: asCount(usage.input_tokens),
    output: asCount(usage.output_tokens),
    cacheWrite5m: written - cacheWrite1h,
    cacheWrite1h,
    cacheRead: asCount(usage.cache_read_input_tokens),
  };
}
