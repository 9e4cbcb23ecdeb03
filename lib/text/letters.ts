// biome-ignore-all lint/suspicious/noMisleadingCharacterClass: marks are matched on their own

/** Accents, the vowel marks of Hebrew and Arabic, Arabic's stretching stroke, and the dot under a Hindi letter. */
const OPTIONAL_MARKS =
  /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u065f\u0670\u093c]/g;
/** Letters that Unicode does not decompose, each with what people type in its place. */
const PLAIN_LETTERS = tabulate(
  "ß:ss ø:o ł:l đ:d ð:d þ:th æ:ae œ:oe ı:i ħ:h ς:σ ґ:г і:и є:е ך:כ ם:מ ן:נ ף:פ ץ:צ ٱ:ا ة:ه ە:ه ہ:ه ھ:ه ى:ي ی:ي ک:ك \u0901:\u0902",
);
/** German and the Nordic languages can also spell each of these letters as two. */
const DIGRAPHS = tabulate("ä:ae ö:oe ü:ue ø:oe å:aa");
/** Arabic, Persian, Devanagari and Bengali. Unicode numbers each script's ten digits from a zero of its own. */
const OTHER_DIGITS = /[\u0660-\u0669\u06f0-\u06f9\u0966-\u096f\u09e6-\u09ef]/g;
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6];

export function isAscii(text: string): boolean {
  return !/[\u0080-\uffff]/.test(text);
}

export function removeAccents(word: string): string {
  if (isAscii(word)) return word;
  return word
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("ß", "ss")
    .normalize("NFC");
}

/** The text in lower case, with one spelling for letters that people treat as the same: "Łódź" gives "lodz". */
export function foldLetters(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").toLowerCase().replace(OPTIONAL_MARKS, "").normalize("NFC");
  return replaceLetters(bare, PLAIN_LETTERS).replace(OTHER_DIGITS, toAsciiDigit);
}

/** "Größe" gives "groesse". */
export function foldToDigraphs(word: string): string {
  return foldLetters(replaceLetters(word.normalize("NFC").toLowerCase(), DIGRAPHS));
}

function replaceLetters(text: string, replacements: Map<string, string>): string {
  return text.replace(/[\u00c0-\u0901]/g, (letter) => replacements.get(letter) ?? letter);
}

function toAsciiDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  return String(code - (ZEROS.findLast((zero) => zero <= code) as number));
}

function tabulate(pairs: string): Map<string, string> {
  return new Map(pairs.split(" ").map((pair) => [pair.charAt(0), pair.slice(2)]));
}
