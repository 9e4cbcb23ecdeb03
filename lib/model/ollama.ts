import * as z from "zod/mini";
import type { Config } from "../config.ts";
import type { Backend, ModelRequest, ModelResult } from "./backend.ts";
import { chosenBackend } from "./chosen.ts";
import type { CallMode } from "./environment.ts";
import { fail } from "./failure.ts";
import { type Endpoint, listMessages, requestJson } from "./http.ts";
import { findKey, KEY_FIX } from "./key.ts";
import { findOllama, inspectModel, looksLocal } from "./ollama-server.ts";
import { toAnswer, tokenCount } from "./output.ts";

/** A model on a laptop is slow. This is just under five minutes, after which Node's `fetch` gives up. */
const LOCAL_TIMEOUT_MS = 290_000;
const MAX_REPLY_TOKENS = 4096;
/** A low estimate, so that it also holds for code, hashes and Korean. */
const BYTES_PER_TOKEN = 2;

const chatSchema = z.object({
  message: z.object({ content: z.string() }),
  done_reason: z.optional(z.string()),
  prompt_eval_count: tokenCount,
  eval_count: tokenCount,
});

export function ollamaBackend({ summaryUrl, summaryModel: model }: Config, mode: CallMode): Backend {
  const url = summaryUrl ?? findOllama(mode);
  const endpoint = (): Endpoint => ({ url, key: findKey(mode, url) });
  return chosenBackend({
    isLocal: looksLocal(url, model),
    ask: async (request) => askOllama(endpoint(), model, request),
    async probe() {
      const found = await inspectModel(endpoint(), model);
      return found.ok ? undefined : found;
    },
    advise: ({ cause }) => {
      if (cause === "missing") return `Run \`ollama pull ${model}\`, or set summaryModel to one from \`ollama list\`.`;
      return cause === "login" ? KEY_FIX : "Start Ollama with `ollama serve`, or check summaryUrl and summaryModel.";
    },
  });
}

async function askOllama(endpoint: Endpoint, model: string, request: ModelRequest): Promise<ModelResult> {
  const found = await inspectModel(endpoint, model);
  if (!found.ok) return found;
  const isGptOss = found.family === "gptoss" || model.includes("gpt-oss");
  const body = {
    model,
    messages: listMessages(request),
    stream: false,
    // gpt-oss cannot turn thinking off, and may give an empty answer when it is forced to reply in JSON.
    ...(isGptOss ? { think: "low" } : { think: false, format: "json" }),
    // Otherwise Ollama silently drops the start of a prompt that does not fit.
    truncate: false,
    shift: false,
    options: { num_ctx: sizeContext(request), num_predict: MAX_REPLY_TOKENS, temperature: 0 },
  };
  const result = await requestJson(endpoint, {
    path: "/api/chat",
    body,
    reply: chatSchema,
    timeoutMs: LOCAL_TIMEOUT_MS,
  });
  if (!result.ok) return result;
  const { message, done_reason, prompt_eval_count, eval_count } = result.reply;
  if (done_reason === "length") return fail("shape", "The model's reply was cut off");
  return toAnswer(message.content, `ollama/${model}`, prompt_eval_count, 0, eval_count);
}

/** The context size is a power of two, because each new size makes Ollama load the model again. */
function sizeContext({ instructions, material }: ModelRequest): number {
  return 2 ** Math.ceil(Math.log2(Buffer.byteLength(instructions + material) / BYTES_PER_TOKEN + MAX_REPLY_TOKENS));
}
