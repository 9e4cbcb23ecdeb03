/** A line break or a space, as JSON and URLs spell it. */
const ENDS_IN_ESCAPE = /(?:\\[nrt]|%[\dA-F]{2})$/;
const CONTEXT = 24;

/** Whether no word runs across either end of this part of the text. An underscore or a hyphen ends a word. */
export function isWholeWord(text: string, start: number, end: number): boolean {
  return isWordEdge(text, start) && isWordEdge(text, end);
}

function isWordEdge(text: string, position: number): boolean {
  // These take a millisecond to build, which every command would spend if they stood at the top of the file.
  const endsInWord = /[\p{L}\p{N}\p{M}]$/u;
  const startsInWord = /^[\p{L}\p{N}\p{M}]/u;
  const withoutSpaces = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
  const before = text.slice(Math.max(0, position - CONTEXT), position);
  const after = text.slice(position, position + CONTEXT);
  if (!endsInWord.test(before) || !startsInWord.test(after) || ENDS_IN_ESCAPE.test(before)) return true;
  if (!withoutSpaces.test(before.slice(-2) + after.slice(0, 2))) return false;
  // Only a dictionary knows where the words of these scripts end.
  const words = new Intl.Segmenter("en", { granularity: "word" }).segment(before + after);
  return words.containing(before.length)?.index === before.length;
}
