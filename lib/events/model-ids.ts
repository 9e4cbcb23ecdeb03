/** Bedrock serves a Claude model from one region or a group of them, as in `us.anthropic.claude-…`, unless it is `global.`. */
export function isRegionalBedrockId(model: string): boolean {
  return model.includes("anthropic.claude") && !model.includes("global.anthropic.");
}

/** A local Ollama forwards these models' requests to Ollama's cloud. */
export function isOllamaCloudId(model: string): boolean {
  return /[:-]cloud$/i.test(model);
}

/** The model name under which web searches are counted if their own request is not recorded. */
export const WEB_SEARCH = "web-search";
