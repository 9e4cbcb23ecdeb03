import { findSecrets } from "./find-secrets.ts";

/** Raise this when a rule changes, so that stored text is redacted again. */
export const REDACTION_VERSION = 1;

const REDACTED = "[REDACTED]";
const GAP = " […] ";
/** How far beyond a cut a secret, or the name that gives it away, is looked for. */
const MARGIN = 4096;

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: they are what is removed
const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f]/;
const ESCAPES_AND_CONTROLS =
  /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[()][0-B]|[\0-\x08\x0b-\x1f\x7f-\x9f]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: they are what is removed

/** The text without secrets, terminal escapes and control characters other than newline and tab. */
export function redact(text: string): string {
  const plain = removeControls(text);
  return maskRange(plain, 0, plain.length);
}

/** Like `redact`, but of a long text only about the first `head` and the last `tail` characters are kept. */
export function redactEnds(text: string, head: number, tail: number): string {
  const plain = removeControls(text);
  if (plain.length <= head + GAP.length + tail) return trimEnds(maskRange(plain, 0, plain.length), head, tail);
  const start = maskRange(plain, 0, head);
  const end = maskRange(plain, plain.length - tail, plain.length);
  return trimEnds(start + GAP + end, head, tail);
}

function removeControls(text: string): string {
  return CONTROL.test(text) ? text.replace(ESCAPES_AND_CONTROLS, "") : text;
}

/** One range of the text. Secrets are looked for in a wider one, so a secret across its edge is masked as well. */
function maskRange(text: string, from: number, to: number): string {
  const offset = Math.max(0, from - MARGIN);
  let masked = "";
  let position = from;
  for (const { start, end } of findSecrets(text.slice(offset, to + MARGIN))) {
    if (offset + end <= from || offset + start >= to) continue;
    masked += text.slice(position, offset + start) + REDACTED;
    position = offset + end;
  }
  return (masked + text.slice(position, to)).toWellFormed();
}

function trimEnds(text: string, head: number, tail: number): string {
  if (text.length <= head + GAP.length + tail) return text;
  return (text.slice(0, head) + GAP + text.slice(text.length - tail)).toWellFormed();
}
