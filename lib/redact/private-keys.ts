import type { Rule, Span } from "./rule.ts";

const BEGIN = /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|Private-Lines: \d+/g;
const END = /-{4,5} ?END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g;
const KEY_DATA = /[A-Za-z\d+/=]{16,9999}/g;
/** Room for headers after the first line, and for what a diff, a listing or source code puts around each line. */
const MAX_HEADER_LENGTH = 160;
const MAX_GUTTER_LENGTH = 100;
const MIN_FULL_LINE = 40;

export const PRIVATE_KEYS: Rule = {
  hints: ["private key", "private-lines"],
  find: (text) => [...findFromBegin(text), ...findFromEnd(text)],
};

export function mayHoldPrivateKey(text: string): boolean {
  return text.includes("PRIVATE") || text.includes("BEGIN ") || text.includes("Private-Lines");
}

/**
 * A key is recognised by the data after its first line. So a truncated key is masked too, and a mere mention is not.
 */
function findFromBegin(text: string): Span[] {
  const spans: Span[] = [];
  for (const begin of text.matchAll(BEGIN)) {
    if (begin.index < (spans.at(-1)?.end ?? 0)) continue;
    const end = findEnd(text, begin.index + begin[0].length);
    if (end !== undefined) spans.push({ start: begin.index, end });
  }
  return spans;
}

function findEnd(text: string, from: number): number | undefined {
  let end: number | undefined;
  for (;;) {
    const position = end ?? from;
    const ahead = text.slice(position, position + MAX_HEADER_LENGTH + MIN_FULL_LINE);
    const data = ahead.search(KEY_DATA);
    const [closing] = ahead.matchAll(END);
    if (closing && (data === -1 || closing.index < data)) {
      const isKey = end !== undefined || /^(?:\s|\\n)+[A-Za-z\d+/]{4}/.test(ahead);
      return isKey ? position + closing.index + closing[0].length : undefined;
    }
    if (data === -1 || data > (end === undefined ? MAX_HEADER_LENGTH : MAX_GUTTER_LENGTH)) return end;
    KEY_DATA.lastIndex = position + data;
    KEY_DATA.test(text);
    end = KEY_DATA.lastIndex;
  }
}

/** Finds a key whose start is missing, as in the output of `tail`: full lines of data before its last line. */
function findFromEnd(text: string): Span[] {
  return [...text.matchAll(END)].flatMap((closing) => {
    let start = closing.index;
    while (start > 0 && /[A-Za-z\d+/=\n]/.test(text.charAt(start - 1))) start--;
    const data = text.slice(start, closing.index).search(`[^\n]{${MIN_FULL_LINE}}`);
    return data === -1 ? [] : [{ start: start + data, end: closing.index + closing[0].length }];
  });
}
