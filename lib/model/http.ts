import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod/mini";
import { messageOf } from "../system/errors.ts";
import { DAY, SECOND } from "../system/time.ts";
import type { ModelFailure, ModelRequest } from "./backend.ts";
import { classifyFailure, fail, maskKeys } from "./failure.ts";
import { REQUEST_MARKER } from "./marker.ts";
import { parseOutput } from "./output.ts";

const MAX_RESPONSE_BYTES = 4_000_000;
/** If a server asks for a longer wait than this, the call is left to a later run. */
const LONGEST_WAIT = 20 * SECOND;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

const errorSchema = z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) });

export interface Endpoint {
  url: string;
  key: string | undefined;
}

interface HttpCall<Reply> {
  path: string;
  /** Posted as JSON. Without it the call is a GET. */
  body?: object;
  reply: z.ZodMiniType<Reply>;
  timeoutMs: number;
}

type HttpResult<Reply> = { ok: true; reply: Reply } | ModelFailure;

/** Sends a JSON request, and retries once if the server is busy and asks for a short wait. */
export async function requestJson<Reply>(endpoint: Endpoint, call: HttpCall<Reply>): Promise<HttpResult<Reply>> {
  const result = await requestOnce(endpoint, call);
  if (result.ok || result.retryAt === undefined || result.retryAt - Date.now() > LONGEST_WAIT) return result;
  await sleep(Math.max(0, result.retryAt - Date.now()));
  return requestOnce(endpoint, call);
}

/**
 * The time and the response's size are limited. Redirects are not followed, so the key and the text go nowhere else.
 */
async function requestOnce<Reply>(endpoint: Endpoint, call: HttpCall<Reply>): Promise<HttpResult<Reply>> {
  const { url, key } = endpoint;
  const signal = AbortSignal.timeout(call.timeoutMs);
  try {
    const response = await fetch(url.replace(/\/+$/, "") + call.path, {
      method: call.body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify(call.body),
      redirect: "manual",
      signal,
    });
    return await readResponse(endpoint, response, call.reply);
  } catch (error) {
    if (signal.aborted) return fail("timeout", `${url} gave no answer in ${call.timeoutMs / 1000} seconds`);
    const reason = messageOf((error instanceof Error && error.cause) || error) || "no connection";
    return fail("error", `${url} cannot be reached: ${maskKeys(reason, [key])}`);
  }
}

export function isLoopback(url: string): boolean {
  return LOOPBACK.test(new URL(url).hostname);
}

export function listMessages({ instructions, material }: ModelRequest): { role: string; content: string }[] {
  return [
    { role: "system", content: instructions },
    { role: "user", content: `${REQUEST_MARKER}\n${material}` },
  ];
}

async function readResponse<Reply>(
  { url, key }: Endpoint,
  response: Response,
  schema: z.ZodMiniType<Reply>,
): Promise<HttpResult<Reply>> {
  const { status } = response;
  const text = await readBounded(response);
  if (text === undefined) return fail("shape", `${url} sent a response that is too large`);
  if (status >= 300 && status < 400) return fail("error", `${url} redirects (${status}): set summaryUrl to its target`);
  const json = parseOutput(text);
  // Gemini wraps its error in a list, and Ollama may send one with status 200.
  const error = errorSchema.safeParse([json].flat()[0]).data?.error;
  const reason = typeof error === "object" ? error.message : error;
  if (!response.ok || reason)
    return { ...classifyFailure(url, maskKeys(reason ?? text, [key]), status), retryAt: readRetryAfter(response) };
  const reply = schema.safeParse(json);
  return reply.success
    ? { ok: true, reply: reply.data }
    : fail("error", `${url} sent a response that does not fit this back end's API`);
}

/** The header holds a number of seconds or a date. */
function readRetryAfter({ status, headers }: Response): number | undefined {
  const header = headers.get("retry-after");
  if (!header || (status !== 429 && status !== 503)) return undefined;
  const time = /^[\d.]+$/.test(header) ? Date.now() + Number(header) * SECOND : Date.parse(header);
  return Number.isNaN(time) ? undefined : Math.ceil(Math.min(time, Date.now() + DAY));
}

async function readBounded({ body }: Response): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
