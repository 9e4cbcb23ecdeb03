import * as z from "zod/mini";
import type { Config } from "../config.ts";
import { agentCliBackend } from "./agent-cli.ts";
import type { Backend, ModelResult } from "./backend.ts";
import type { CallMode } from "./environment.ts";
import { parseOutput, toAnswer, tokenCount } from "./output.ts";
import type { ProgramResult } from "./run-program.ts";

const usageSchema = z.object({
  input_tokens: tokenCount,
  output_tokens: tokenCount,
  cache_read_input_tokens: tokenCount,
});
const resultSchema = z.object({
  type: z.literal("result"),
  is_error: z.optional(z.boolean()),
  result: z.catch(z.string(), ""),
  error: z.catch(z.optional(z.object({ message: z.string() })), undefined),
  usage: z.catch(usageSchema, usageSchema.parse({})),
});
const startSchema = z.object({ model: z.string() });

export function qwenCliBackend({ summaryModel }: Config, mode: CallMode): Backend {
  const args = [
    ...["--chat-recording=false", "--safe-mode", "--max-tool-calls", "0", "-o", "json"],
    ...["--system-prompt", "Follow the instructions that open the message. Use no tools. Answer with the JSON alone."],
    ...(summaryModel === "default" ? [] : ["-m", summaryModel]),
  ];
  return agentCliBackend({ name: "qwen", args, read: (result) => readOutput(result, summaryModel) }, mode);
}

function readOutput({ ending, stdout, stderr }: ProgramResult, askedModel: string): ModelResult | string {
  const events = [parseOutput(stdout)].flat();
  const outcome = resultSchema.safeParse(events.at(-1)).data;
  if (!outcome) return stderr || stdout;
  const { result, error, is_error, usage } = outcome;
  // Some versions report an error of the API as a successful answer.
  if (is_error || ending !== "success" || result.startsWith("[API Error")) return error?.message || result || stderr;
  const model = startSchema.safeParse(events[0]).data?.model ?? askedModel;
  return toAnswer(result, model, usage.input_tokens, usage.cache_read_input_tokens, usage.output_tokens);
}
