import * as z from "zod/mini";
import { isOllamaCloudId } from "../events/model-ids.ts";
import type { ModelFailure } from "./backend.ts";
import { accountEnvironment, type CallMode } from "./environment.ts";
import { fail, toReason } from "./failure.ts";
import { type Endpoint, isLoopback, requestJson } from "./http.ts";
import { CHECK_TIMEOUT_MS } from "./limits.ts";

export const OLLAMA_PORT = "11434";

const showSchema = z.object({
  remote_host: z.nullish(z.string()),
  remote_model: z.nullish(z.string()),
  details: z.catch(z.object({ family: z.string() }), { family: "" }),
});

/** The URL in `OLLAMA_HOST`. Ollama allows that variable to leave out the scheme, the host or the port. */
export function findOllama(mode: CallMode): string {
  const host = accountEnvironment(mode, "ollama").OLLAMA_HOST?.trim() || "127.0.0.1";
  const hasScheme = host.includes("://");
  const address = hasScheme ? host : `http://${host.replace(/^::1?$/, "[$&]").replace(/^:/, "127.0.0.1:")}`;
  if (!URL.canParse(address)) throw new Error("OLLAMA_HOST must be an address, such as 127.0.0.1:11434.");
  const url = new URL(address);
  if (!hasScheme && !/:\d+(\/|$)/.test(address)) url.port = OLLAMA_PORT;
  // These addresses tell the server to listen on every interface, so it can be reached on loopback.
  if (["0.0.0.0", "[::]"].includes(url.hostname)) url.hostname = "127.0.0.1";
  return url.origin + url.pathname.replace(/\/$/, "");
}

/** Whether text stays on this machine, as far as the address and the model's name show. */
export function looksLocal(url: string, model: string): boolean {
  return isLoopback(url) && !isOllamaCloudId(model);
}

/**
 * Asks Ollama about a model. A cloud model with a local-looking name is refused, because it would be sent every
 * session.
 */
export async function inspectModel(
  endpoint: Endpoint,
  model: string,
): Promise<{ ok: true; family: string } | ModelFailure> {
  const call = { path: "/api/show", body: { model }, reply: showSchema, timeoutMs: CHECK_TIMEOUT_MS };
  const result = await requestJson(endpoint, call);
  if (!result.ok) return result;
  const { remote_host, remote_model, details } = result.reply;
  const remote = remote_host || remote_model;
  if (!remote || !looksLocal(endpoint.url, model)) return { ok: true, family: details.family };
  return fail(
    "error",
    `${model} is not local but a cloud model (${toReason(remote)}). Set summaryModel to a local one, or to its name that ends in "cloud"`,
  );
}
