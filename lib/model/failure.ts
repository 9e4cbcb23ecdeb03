import { MASK } from "../config.ts";
import { SECOND } from "../system/time.ts";
import { shorten } from "../text/shorten.ts";
import type { ModelFailure } from "./backend.ts";
import type { ProgramResult } from "./run-program.ts";

const MAX_REASON_LENGTH = 200;

/**
 * The first match wins. Words are matched as well as HTTP statuses, because Gemini answers a bad key with 400 and a CLI
 * has no status.
 */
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

/**
 * Turns the error of a server or program into a failure. Keys in `text` must be masked first, since it is shortened
 * here.
 */
export function classifyFailure(who: string, text: string, status = 0): ModelFailure {
  const sign = SIGNS.find(({ statuses, words }) => statuses.includes(status) || words.test(text));
  return fail(
    sign?.cause ?? "error",
    `${who} ${sign?.verb ?? "failed"}${status ? ` (${status})` : ""}: ${toReason(text)}`,
  );
}

/** The failure of a program that was missing, timed out or printed too much. Undefined if it ran to its end. */
export function classifyEnding(who: string, { ending }: ProgramResult, timeoutMs: number): ModelFailure | undefined {
  if (ending === "missing") return fail("missing", `${who} is not on the PATH`);
  if (ending === "timeout") return fail("timeout", `${who} gave no answer in ${timeoutMs / SECOND} seconds`);
  return ending === "overflow" ? fail("shape", `${who} printed too much output`) : undefined;
}

/** Shortens the error text of a server or program, and makes it safe for a terminal. */
export function toReason(text: string): string {
  return shorten(text.replace(/\p{Cc}/gu, " "), MAX_REASON_LENGTH) || "no reason given";
}

/** Some servers quote a rejected key in their error. */
export function maskKeys(text: string, keys: (string | undefined)[]): string {
  return keys.reduce<string>((masked, key) => (key ? masked.replaceAll(key, MASK) : masked), text);
}
