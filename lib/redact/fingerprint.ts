import { isWholeWord } from "../text/word-edges.ts";

/** Enough to recognise a text, in any letter case, without storing it. */
export interface Fingerprint {
  length: number;
  salt: number;
  /** Twelve bits of a rolling hash, which rule out nearly every position cheaply. */
  hint: number;
  digest: string;
  /** If this is not set, the text is also found inside other words. */
  isWholeWord?: boolean;
}

/** The mask has round brackets, because square ones have a meaning in YAML and in markdown. */
export const FORGOTTEN = "(forgotten)";

export function fingerprint(text: string, isWholeWord: boolean): Fingerprint {
  const folded = fold(text);
  const salt = crypto.getRandomValues(new Uint32Array(1))[0] as number;
  let rolled = 0;
  for (let index = 0; index < folded.length; index++) rolled = roll(rolled, folded.charCodeAt(index), salt);
  return { length: folded.length, salt, hint: rolled >>> 20, digest: digestOf(folded, salt), isWholeWord };
}

export function maskFingerprint(text: string, print: Fingerprint): string {
  let [masked, position] = ["", 0];
  for (const start of findFingerprint(text, print)) {
    const end = start + print.length;
    if (start < position || (print.isWholeWord && !isWholeWord(text, start, end))) continue;
    masked += text.slice(position, start) + FORGOTTEN;
    position = end;
  }
  return masked + text.slice(position);
}

/** The positions at which the fingerprinted text starts, including inside words. */
export function findFingerprint(text: string, { length, salt, hint, digest }: Fingerprint): number[] {
  if (text.length < length) return [];
  const folded = fold(text);
  let oldestFactor = 1;
  for (let count = 0; count < length; count++) oldestFactor = roll(oldestFactor, 0, salt);
  const starts: number[] = [];
  for (let [end, rolled] = [1, 0]; end <= folded.length; end++) {
    const start = end - length;
    const leaving = start > 0 ? Math.imul(folded.charCodeAt(start - 1), oldestFactor) : 0;
    rolled = (roll(rolled, folded.charCodeAt(end - 1), salt) - leaving) | 0;
    if (start >= 0 && rolled >>> 20 === hint && digestOf(folded.slice(start, end), salt) === digest) starts.push(start);
  }
  return starts;
}

function roll(hash: number, code: number, salt: number): number {
  return (Math.imul(hash, salt | 1) + code) | 0;
}

/** Positions must not move, and İ is the only letter that gets longer in lower case. */
export function fold(text: string): string {
  return text
    .replaceAll("İ", "i")
    .toLowerCase()
    .replace(/[^\S ]/g, " ");
}

// `node:crypto` is loaded only here, because hooks also redact, and few users have a forgotten text.
function digestOf(folded: string, salt: number): string {
  return process.getBuiltinModule("node:crypto").createHmac("sha256", String(salt)).update(folded).digest("hex");
}
