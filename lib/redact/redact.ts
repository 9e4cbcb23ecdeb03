import { dropInvisible } from "../text/invisible.ts";
import { cutEnds, GAP } from "./cut.ts";
import { mayHoldSecretDocument } from "./documents.ts";
import { findSecrets } from "./find-secrets.ts";
import { maskForgotten } from "./forgotten.ts";
import { mayHoldPrivateKey } from "./private-keys.ts";
import { REDACTED } from "./rule.ts";

/** Raise this when a rule changes, so that stored text is redacted again. */
export const REDACTION_VERSION = 2;

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: they are what is removed
const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f]/;
const ESCAPES_AND_CONTROLS =
  /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[()][0-B]|[\0-\x08\x0b-\x1f\x7f-\x9f]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: they are what is removed

/**
 * Removes secrets, forgotten texts, terminal escapes, invisible characters, and control characters other than newline
 * and tab.
 */
export function redact(text: string): string {
  const printable = (CONTROL.test(text) ? text.replace(ESCAPES_AND_CONTROLS, "") : text).toWellFormed();
  const visible = dropInvisible(printable);
  // A text may have been forgotten with an invisible character in it.
  return maskForgotten(maskSecrets(visible === printable ? visible : dropInvisible(maskForgotten(printable))));
}

/** Like `redact`, but of a long text only the first `head` and the last `tail` characters are kept. */
export function redactEnds(text: string, head: number, tail: number): string {
  let kept = redactOuterLines(text, head, tail);
  // A cut can make harmless text look like a secret. It is masked now, so that redacting again changes nothing.
  while (kept.length > head + GAP.length + tail) kept = maskSecrets(dropInvisible(cutEnds(kept, head, tail)));
  return kept;
}

/** Masking can uncover a secret that a neighbouring one hid, so it repeats until nothing is found. */
function maskSecrets(text: string): string {
  let masked = "";
  let position = 0;
  for (const { start, end } of findSecrets(text)) {
    if (start >= position) masked += text.slice(position, start) + REDACTED;
    position = Math.max(position, end);
  }
  if (position === 0) return text;
  masked += text.slice(position);
  return masked === text ? text : maskSecrets(masked);
}

/**
 * Redacts only the ends of a long text. The margin around each cut is the rest of its line, however long, and the line
 * before, which can name the secret. A text with a private key or a document of secrets is redacted in full.
 */
function redactOuterLines(text: string, head: number, tail: number): string {
  for (let reach = 1; ; reach *= 4) {
    const headEnd = text.indexOf("\n", (head + 1) * reach);
    const tailStart = text.lastIndexOf("\n", text.lastIndexOf("\n", text.length - (tail + 1) * reach) - 1);
    if (headEnd === -1 || tailStart - headEnd < GAP.length) return redact(text);
    if (mayHoldPrivateKey(text) || mayHoldSecretDocument(text)) return redact(text);
    const start = redact(text.slice(0, headEnd));
    const end = redact(text.slice(tailStart + 1));
    const isEnough = start.length > head && end.length - end.indexOf("\n") > tail;
    if (isEnough) return start + GAP + end;
  }
}
