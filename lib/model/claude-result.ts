import * as z from "zod/mini";
import type { ModelFailure, ModelResult } from "./backend.ts";
import { fail, toReason } from "./failure.ts";
import { parseOutput, tokenCount } from "./output.ts";
import type { ProgramResult } from "./run-program.ts";

const LOGIN_TEXT = /not logged in|invalid api key|\/login|authenticat|token (has )?(expired|revoked)/i;
const LIMIT_TEXT = /hit your .*limit|(usage|rate) limit|credit balance/i;

const usageSchema = z.object({
  input_tokens: tokenCount,
  output_tokens: tokenCount,
  cache_creation_input_tokens: tokenCount,
  cache_read_input_tokens: tokenCount,
});
const resultSchema = z.object({
  type: z.literal("result"),
  is_error: z.optional(z.boolean()),
  api_error_status: z.nullish(z.number()),
  num_turns: z.optional(z.number()),
  result: z.catch(z.string(), ""),
  errors: z.catch(z.array(z.string()), []),
  usage: z.catch(usageSchema, usageSchema.parse({})),
  modelUsage: z.catch(z.record(z.string(), z.unknown()), {}),
});

/** Reads the output of `claude -p --output-format json`, which says `subtype: "success"` even when it failed. */
export function readClaudeResult({ ending, stdout, stderr }: ProgramResult, askedModel: string): ModelResult {
  // With `verbose` on, the result is the last of an array of events.
  const events = [parseOutput(stdout)].flat();
  const outcome = events.map((event) => resultSchema.safeParse(event).data).findLast(Boolean);
  if (!outcome && ending === "success") return fail("shape", "claude did not print a JSON result");
  if (!outcome) return classifyError(stderr || stdout);
  if (outcome.is_error || ending !== "success") {
    return classifyError(outcome.result || outcome.errors.join("; ") || stderr, outcome.api_error_status);
  }
  if (outcome.num_turns === 0) return fail("error", "claude ended without asking the model");
  if (!outcome.result.trim()) return fail("shape", "The model's reply was empty");
  const { usage } = outcome;
  return {
    ok: true,
    text: outcome.result,
    model: Object.keys(outcome.modelUsage)[0] ?? askedModel,
    tokens: {
      input: usage.input_tokens,
      output: usage.output_tokens,
      cacheWrite5m: usage.cache_creation_input_tokens,
      cacheWrite1h: 0,
      cacheRead: usage.cache_read_input_tokens,
    },
  };
}

function classifyError(text: string, status?: number | null): ModelFailure {
  const reason = toReason(text.trim().split(/[\r\n]/, 1)[0] ?? "");
  if (status === 429 || LIMIT_TEXT.test(text)) return fail("limit", `claude reached a limit: ${reason}`);
  if (status === 401 || LOGIN_TEXT.test(text)) return fail("login", `claude could not log in: ${reason}`);
  if (status === 400 || status === 413 || /usage policy|prompt is too long/i.test(text))
    return fail("refused", `claude refused: ${reason}`);
  return fail(/timed out/i.test(text) ? "timeout" : "error", `claude failed: ${reason}`);
}
