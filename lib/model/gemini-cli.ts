import * as z from "zod/mini";
import type { Config } from "../config.ts";
import { sum } from "../system/collections.ts";
import { agentCliBackend } from "./agent-cli.ts";
import type { Backend, ModelResult } from "./backend.ts";
import type { CallMode } from "./environment.ts";
import { clearGeminiTraces } from "./gemini-traces.ts";
import { parseOutput, toAnswer, tokenCount } from "./output.ts";
import type { ProgramResult } from "./run-program.ts";

const POLICY_FILE = "deny.toml";
const DENY_ALL_TOOLS = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n';

const tokensSchema = z.object({ prompt: tokenCount, cached: tokenCount, candidates: tokenCount, thoughts: tokenCount });
const outputSchema = z.object({
  response: z.string(),
  stats: z.catch(z.object({ models: z.record(z.string(), z.object({ tokens: tokensSchema })) }), { models: {} }),
});
const errorSchema = z.object({ error: z.object({ message: z.string(), code: z.optional(z.unknown()) }) });

export function geminiCliBackend({ summaryModel }: Config, mode: CallMode): Backend {
  const args = [
    ...["--skip-trust", "--policy", POLICY_FILE, "-e", "none", "--allowed-mcp-server-names", "none"],
    // The CLI appends this prompt to its input, so the session that it records still begins with our marker.
    ...["-m", summaryModel, "-o", "json", "-p", "Answer with the JSON alone."],
  ];
  const files = { [POLICY_FILE]: DENY_ALL_TOOLS };
  const read = (result: ProgramResult): ModelResult | string => readOutput(result, summaryModel);
  return agentCliBackend({ name: "gemini", args, files, read, clearTraces: clearGeminiTraces }, mode);
}

function readOutput({ ending, stdout, stderr }: ProgramResult, askedModel: string): ModelResult | string {
  const output = outputSchema.safeParse(parseOutput(stdout)).data;
  if (!output || ending !== "success") return readError(stderr) ?? readError(stdout) ?? (stderr || stdout);
  const { models } = output.stats;
  const total = (kind: keyof z.infer<typeof tokensSchema>): number =>
    sum(Object.values(models), ({ tokens }) => tokens[kind]);
  const model = Object.keys(models).at(-1) ?? askedModel;
  return toAnswer(output.response, model, total("prompt"), total("cached"), total("candidates") + total("thoughts"));
}

function readError(text: string): string | undefined {
  const error = errorSchema.safeParse(parseOutput(text)).data?.error;
  return error && (error.code ? `${error.message} (status ${error.code})` : error.message);
}
