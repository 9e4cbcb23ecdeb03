/** The end of a line ends a sentence too. Chinese and Japanese put no space after their marks. */
export function splitSentences(text: string): string[] {
  return text.split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/);
}

/** What is left of a sentence without its case, punctuation and markup. */
export function wordingOf(sentence: string): string {
  return sentence
    .toLowerCase()
    .replace(/[\s!-/:-@[-`{-~]+/g, " ")
    .trim();
}
