import * as z from "zod/mini";
import type { Config } from "../config.ts";
import type { Backend, ModelFailure, ModelRequest, ModelResult } from "./backend.ts";
import { chosenBackend } from "./chosen.ts";
import type { CallMode } from "./environment.ts";
import { fail } from "./failure.ts";
import { type Endpoint, listMessages, requestJson } from "./http.ts";
import { findKey, KEY_FIX, type Vendor } from "./key.ts";
import { CALL_TIMEOUT_MS, CHECK_TIMEOUT_MS } from "./limits.ts";
import { inspectModel, looksLocal, OLLAMA_PORT } from "./ollama-server.ts";
import { toAnswer, tokenCount } from "./output.ts";

const VENDOR_URLS: Record<Vendor, string> = {
  openai: "https://api.openai.com/v1",
  gemini: "https://generativelanguage.googleapis.com/v1beta/openai",
};

const choiceSchema = z.object({
  message: z.optional(z.object({ content: z.nullish(z.string()), refusal: z.nullish(z.string()) })),
  finish_reason: z.nullish(z.string()),
});
const usageSchema = z.object({
  prompt_tokens: tokenCount,
  completion_tokens: tokenCount,
  total_tokens: tokenCount,
  prompt_tokens_details: z.nullish(z.object({ cached_tokens: tokenCount })),
});
const completionSchema = z.object({
  model: z.optional(z.string()),
  choices: z.array(choiceSchema),
  usage: z.catch(usageSchema, usageSchema.parse({})),
});
const modelsSchema = z.object({ data: z.array(z.object({ id: z.string() })) });

export function openaiBackend(config: Config, mode: CallMode): Backend {
  return compatibleBackend(config, mode, "openai");
}

export function geminiBackend(config: Config, mode: CallMode): Backend {
  return compatibleBackend(config, mode, "gemini");
}

function compatibleBackend({ summaryUrl, summaryModel: model }: Config, mode: CallMode, vendor: Vendor): Backend {
  const url = summaryUrl ?? VENDOR_URLS[vendor];
  const withEndpoint = async <Result>(use: (endpoint: Endpoint) => Promise<Result>): Promise<Result | ModelFailure> => {
    const key = findKey(mode, url, vendor);
    if (!key && url === VENDOR_URLS[vendor]) return fail("login", `There is no key for ${url}`);
    const { origin, port } = new URL(url);
    // Ollama's compatible endpoint does not say which of its models are in the cloud.
    const found = port === OLLAMA_PORT && looksLocal(url, model) && (await inspectModel({ url: origin, key }, model));
    return found && !found.ok ? found : use({ url, key });
  };
  return chosenBackend({
    isLocal: looksLocal(url, model),
    ask: (request) => withEndpoint((endpoint) => complete(endpoint, model, request)),
    probe: () => withEndpoint((endpoint) => findModel(endpoint, model)),
    advise: ({ cause }) =>
      cause === "login" ? KEY_FIX : "Check summaryModel and summaryUrl (it often ends in /v1) in `ccrecall config`.",
  });
}

// The request sets no temperature, token limit or response format, because some servers or models reject each of them.
async function complete(endpoint: Endpoint, model: string, request: ModelRequest): Promise<ModelResult> {
  const body = { model, messages: listMessages(request) };
  const call = { path: "/chat/completions", body, reply: completionSchema, timeoutMs: CALL_TIMEOUT_MS };
  const result = await requestJson(endpoint, call);
  if (!result.ok) return result;
  const { message, finish_reason } = result.reply.choices[0] ?? {};
  if (message?.refusal || finish_reason?.startsWith("content_filter")) return fail("refused", `${model} refused`);
  if (finish_reason === "length") return fail("shape", "The model's reply was cut off");
  const { prompt_tokens, completion_tokens, total_tokens, prompt_tokens_details } = result.reply.usage;
  // Gemini counts its thinking tokens only in the total.
  const output = Math.max(completion_tokens, total_tokens - prompt_tokens);
  const cached = prompt_tokens_details?.cached_tokens ?? 0;
  return toAnswer(message?.content ?? "", result.reply.model || model, prompt_tokens, cached, output);
}

async function findModel(endpoint: Endpoint, model: string): Promise<ModelFailure | undefined> {
  const result = await requestJson(endpoint, { path: "/models", reply: modelsSchema, timeoutMs: CHECK_TIMEOUT_MS });
  if (!result.ok) return result;
  const isListed = result.reply.data.some(({ id }) => [model, `models/${model}`, `${model}:latest`].includes(id));
  return isListed ? undefined : fail("missing", `${endpoint.url} does not list the model ${model}`);
}
