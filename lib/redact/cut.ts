import { REDACTED } from "./rule.ts";

export const GAP = " […] ";

/** The first `head` and the last `tail` characters of a text that is redacted already. */
export function cutEnds(text: string, head: number, tail: number): string {
  return text.length > head + GAP.length + tail ? keepStart(text, head) + GAP + keepEnd(text, tail) : text;
}

function keepStart(text: string, length: number): string {
  const mask = text.lastIndexOf(REDACTED, length - 1);
  const end = mask !== -1 && mask + REDACTED.length > length ? mask : length;
  return text.slice(0, end).replace(/[\ud800-\udbff]$/, "");
}

function keepEnd(text: string, length: number): string {
  const cut = text.length - length;
  const mask = text.indexOf(REDACTED, cut - REDACTED.length + 1);
  const start = mask !== -1 && mask < cut ? mask + REDACTED.length : cut;
  return text.slice(start).replace(/^[\udc00-\udfff]/, "");
}
