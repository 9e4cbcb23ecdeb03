import * as z from "zod/mini";
import type { Tokens } from "../events/event.ts";
import { parseJson } from "../system/json.ts";
import type { ModelResult } from "./backend.ts";
import { fail } from "./failure.ts";

/**
 * Matches the reasoning that a local model may print before its answer. The opening tag may be missing, if the chat
 * template wrote it, and so may the closing tag.
 */
const THOUGHTS = /^(?!\s*(?:\{|```)).*?(?:<\/think(?:ing)?>|<\|channel\|>final.*?<\|message\|>)|^\s*<think(?:ing)?>.*/s;

/** An answer is still used if its token counts are missing or malformed. */
export const tokenCount = z.catch(z.number(), 0);

/** The JSON that a program or server returned, or undefined if there is none. */
export function parseOutput(output: string): unknown {
  // A wrapper script or version manager may print lines of its own first.
  return parseJson(output.slice(output.search(/^\uFEFF?(\{|\[\s*\{)/m)).trim());
}

/** `prompt` includes the cached tokens, as it does in every API except Anthropic's. */
export function toAnswer(reply: string, model: string, prompt: number, cached: number, output: number): ModelResult {
  const text = reply.replace(THOUGHTS, "");
  if (!text.trim()) return fail("shape", "The model's reply was empty");
  const input = Math.max(0, prompt - cached);
  const tokens: Tokens = { input, output, cacheWrite5m: 0, cacheWrite1h: 0, cacheRead: cached };
  return { ok: true, text, model, tokens };
}
