import { stem as stemEnglish } from "porter2";
import { IRREGULAR_FORMS } from "./irregular-forms.ts";
import { STOP_WORDS } from "./stop-words.ts";

const MAX_WORD_LENGTH = 80;
const SHORT_HASH_LENGTH = 7;
const DOT = "p";

// Ranges rather than Unicode properties, which are slower to compile and to match.
const UNSPACED =
  "\\u0e00-\\u0e7f\\u3005\\u3041-\\u309a\\u30a1-\\u30fa\\u30fc\\u3400-\\u9fff\\uf900-\\ufaff\\uff66-\\uff9f";
const HANGUL = "\\u1100-\\u11ff\\uac00-\\ud7a3";
/** The characters of words in scripts that put spaces between them, as the inside of a character class. */
export const SPACED =
  "\\w\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u0dff\\u0e80-\\u10ff\\u1200-\\u1fff\\uff10-\\uff19\\uff21-\\uff3a\\uff41-\\uff5a";

/** What follows the first part of a version or a decimal number. */
export const DOTTED_DIGITS = "(?:(?<=\\d)\\.\\d\\w*)*";

/** A word, an identifier, a number with its dots, or a run of Korean, Chinese, Japanese or Thai. */
const WORD = new RegExp(`[${SPACED}]+${DOTTED_DIGITS}|[${UNSPACED}]+|[${HANGUL}]+`, "g");
const PLAIN_WORD = /^[A-Za-z][a-z]{0,30}$/;
const CUT_INTO_PAIRS = new RegExp(`^[${UNSPACED}${HANGUL}]`);
const KOREAN_ENDING =
  /(?<=..)(?:(?:에서|으로|에게|한테|까지|부터|이랑|처럼|보다)[는도의]?|[했됐하한할된되였](?:.{0,3}[지던더라어나요데고다까는게])?|[을를이가은는에의와과로도만랑])$/;
const IDENTIFIER_PART = /[A-Z]+s?(?![a-z])|[A-Z]?[^A-Z\d_]+|\d+/g;

export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/**
 * What the index holds for one word: its stem, followed for an identifier by the stems of its parts. Scripts with no
 * reliable spaces give each pair of neighbouring characters. Stored passages are removed by making their terms again,
 * so a change here needs a migration that rebuilds the index.
 */
export function termsOfWord(word: string): string[] {
  if (PLAIN_WORD.test(word)) return stemAll([word.toLowerCase()]);
  if (isCutIntoPairs(word)) return cutIntoPairs(word.normalize("NFKC"));
  if (word.length > MAX_WORD_LENGTH) return [];
  if (word.includes(".")) return termsOfDottedNumber(word);
  const plain = removeAccents(word).replace(/[^\w\u0080-\uffff]/g, "");
  const whole = plain.toLowerCase().replaceAll("_", "");
  if (/^(?=.*\d)[\da-f]{7,}$/.test(whole)) return [...new Set([whole, whole.slice(0, SHORT_HASH_LENGTH)])];
  const parts = (plain.match(IDENTIFIER_PART) ?? []).map((part) => part.toLowerCase());
  return stemAll(parts.length > 1 ? [whole, ...parts.filter((part) => part.length > 1)] : [whole]);
}

export function isCutIntoPairs(word: string): boolean {
  return CUT_INTO_PAIRS.test(word);
}

export function isHangul(word: string): boolean {
  return /^[\uac00-\ud7a3]/.test(word);
}

/** A Korean word without its particle or verb ending, if enough of it is left. */
export function stripParticle(word: string): string {
  return word.replace(KOREAN_ENDING, "");
}

export function removeAccents(word: string): string {
  if (/^\w+$/.test(word)) return word;
  return word
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("ß", "ss")
    .normalize("NFC");
}

/** "v4.8.3" is found as 4.8.3, as 4.8 and by its parts. The index would split a term at a dot, so a letter stands for it. */
function termsOfDottedNumber(word: string): string[] {
  const numbers = word.match(/\d+(?:\.\d+)+/)?.[0].split(".") ?? [];
  const dotted = new Set([numbers.join(DOT), numbers.slice(0, 2).join(DOT)]);
  return [...dotted, ...word.split(".").flatMap((part) => termsOfWord(part))];
}

function stemAll(forms: string[]): string[] {
  return forms.filter((form) => form && !STOP_WORDS.has(form)).map(stem);
}

function stem(word: string): string {
  return /^[a-z]+$/.test(word) ? stemEnglish(IRREGULAR_FORMS.get(word) ?? word) : word;
}

function cutIntoPairs(run: string): string[] {
  if (run.length === 1) return [run];
  // A Korean word of one syllable, with its particle.
  if (/^.[을를은는에의]$/.test(run)) return [run, run.charAt(0)];
  return Array.from({ length: run.length - 1 }, (_, index) => run.slice(index, index + 2));
}
