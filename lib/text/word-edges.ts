const ENDS_IN_WORD = /[\p{L}\p{N}\p{M}]$/u;
const STARTS_IN_WORD = /^[\p{L}\p{N}\p{M}]/u;
/** A line break or a space, as JSON and URLs spell it. */
const ENDS_IN_ESCAPE = /(?:\\[nrt]|%[\dA-F]{2})$/;
const WITHOUT_SPACES = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const CONTEXT = 24;

/** Whether no word runs across either end of this part of the text. An underscore or a hyphen ends a word. */
export function isWholeWord(text: string, start: number, end: number): boolean {
  return isWordEdge(text, start) && isWordEdge(text, end);
}

function isWordEdge(text: string, position: number): boolean {
  const before = text.slice(Math.max(0, position - CONTEXT), position);
  const after = text.slice(position, position + CONTEXT);
  if (!ENDS_IN_WORD.test(before) || !STARTS_IN_WORD.test(after) || ENDS_IN_ESCAPE.test(before)) return true;
  if (!WITHOUT_SPACES.test(before.slice(-2) + after.slice(0, 2))) return false;
  // Only a dictionary knows where the words of these scripts end.
  const words = new Intl.Segmenter("en", { granularity: "word" }).segment(before + after);
  return words.containing(before.length)?.index === before.length;
}
