import { type Fields, isFields, parseJson } from "../system/json.ts";

/**
 * Recovers the complete records in a damaged line. Writers that collide or crash leave several records on one line,
 * with NULs or a truncated record among them. Complete ones are taken from the front and then from the back.
 */
export function salvageRecords(text: string): Fields[] {
  const front: Fields[] = [];
  let from = text.indexOf("{");
  while (from !== -1) {
    const close = findPartner(text, from, 1);
    const record = close === -1 ? undefined : parseJson(text.slice(from, close + 1));
    if (!isFields(record)) break;
    front.push(record);
    from = text.indexOf("{", close);
  }
  return from === -1 ? front : [...front, ...salvageFromBack(text.slice(from))];
}

function salvageFromBack(text: string): Fields[] {
  const records: Fields[] = [];
  let close = text.lastIndexOf("}");
  while (close !== -1) {
    const open = findPartner(text, close, -1);
    const record = open === -1 ? undefined : parseJson(text.slice(open, close + 1));
    if (!isFields(record)) break;
    records.push(record);
    close = text.lastIndexOf("}", open);
  }
  return records.reverse();
}

/** The index of the brace that matches the one at `start`, searching forwards or backwards, or -1 if there is none. */
function findPartner(text: string, start: number, step: 1 | -1): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at >= 0 && at < text.length; at += step) {
    const character = text[at];
    if (character === '"' && !isEscaped(text, at)) inString = !inString;
    if (inString) continue;
    if (character === "{") depth++;
    if (character === "}") depth--;
    if (depth === 0) return at;
  }
  return -1;
}

function isEscaped(text: string, at: number): boolean {
  let backslashes = 0;
  while (text[at - backslashes - 1] === "\\") backslashes++;
  return backslashes % 2 === 1;
}
