import * as z from "zod/mini";
import type { Tokens } from "../events/event.ts";
import { parseJson } from "../system/json.ts";
import type { ModelResult } from "./backend.ts";
import { fail } from "./failure.ts";

/** A local model may think aloud first. Its template may have written the opening tag, and it may never finish. */
const THOUGHTS = /^(?!\s*(?:\{|```)).*?(?:<\/think(?:ing)?>|<\|channel\|>final.*?<\|message\|>)|^\s*<think(?:ing)?>.*/s;

/** An answer is good even if its usage is missing or odd. */
export const tokenCount = z.catch(z.number(), 0);

/** The JSON that a program or server gave; undefined if there is none. */
export function parseOutput(output: string): unknown {
  // A wrapper script or version manager may print lines of its own first.
  return parseJson(output.slice(output.search(/^\uFEFF?(\{|\[\s*\{)/m)).trim());
}

/** `prompt` includes the cached tokens, as every API but Anthropic's counts. */
export function toAnswer(reply: string, model: string, prompt: number, cached: number, output: number): ModelResult {
  const text = reply.replace(THOUGHTS, "");
  if (!text.trim()) return fail("shape", "The model's reply was empty");
  const input = Math.max(0, prompt - cached);
  const tokens: Tokens = { input, output, cacheWrite5m: 0, cacheWrite1h: 0, cacheRead: cached };
  return { ok: true, text, model, tokens };
}
