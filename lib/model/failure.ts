import { MASK } from "../config.ts";
import { SECOND } from "../system/time.ts";
import { shorten } from "../text/shorten.ts";
import type { ModelFailure } from "./backend.ts";
import type { ProgramResult } from "./run-program.ts";

const MAX_REASON_LENGTH = 200;

/** The first that fits wins. Words count as well as statuses: Gemini answers a bad key with 400, and a CLI has none. */
const SIGNS: { cause: ModelFailure["cause"]; verb: string; statuses: number[]; words: RegExp }[] = [
  { cause: "limit", verb: "reached a limit", statuses: [402, 429], words: /quota|rate.?limit|RESOURCE_EXHAUSTED/i },
  { cause: "login", verb: "could not log in", statuses: [401, 403], words: /api.?key|auth (method|type)|authenticat/i },
  { cause: "missing", verb: "lacks the model or path", statuses: [404], words: /model.* (not found|does not exist)/i },
  { cause: "refused", verb: "refused", statuses: [400, 413, 422], words: /context (length|size|window)|too long/i },
  { cause: "timeout", verb: "timed out", statuses: [408, 504], words: /timed out/i },
];

export function fail(cause: ModelFailure["cause"], message: string): ModelFailure {
  return { ok: false, cause, message };
}

/** The failure that another party's error stands for. `text` must be masked already, since it is cut here. */
export function classifyFailure(who: string, text: string, status = 0): ModelFailure {
  const sign = SIGNS.find(({ statuses, words }) => statuses.includes(status) || words.test(text));
  return fail(
    sign?.cause ?? "error",
    `${who} ${sign?.verb ?? "failed"}${status ? ` (${status})` : ""}: ${toReason(text)}`,
  );
}

/** The failure of a program that gave no output worth reading; undefined if it ran to its end. */
export function classifyEnding(who: string, { ending }: ProgramResult, timeoutMs: number): ModelFailure | undefined {
  if (ending === "missing") return fail("missing", `${who} is not on the PATH`);
  if (ending === "timeout") return fail("timeout", `${who} gave no answer in ${timeoutMs / SECOND} seconds`);
  return ending === "overflow" ? fail("shape", `${who} printed far more than an answer`) : undefined;
}

/** Another party's words, short and safe for a terminal. */
export function toReason(text: string): string {
  return shorten(text.replace(/\p{Cc}/gu, " "), MAX_REASON_LENGTH) || "no reason given";
}

/** Servers repeat a key that they refuse. */
export function maskKeys(text: string, keys: (string | undefined)[]): string {
  return keys.reduce<string>((masked, key) => (key ? masked.replaceAll(key, MASK) : masked), text);
}
