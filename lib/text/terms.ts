import { stem as stemEnglish } from "porter2";
import { unique } from "../system/collections.ts";
import { IRREGULAR_FORMS } from "./irregular-forms.ts";
import { foldLetters, foldToDigraphs, isAscii, removeAccents } from "./letters.ts";
import { listStems } from "./stems.ts";
import { STOP_WORDS } from "./stop-words.ts";

const MAX_WORD_LENGTH = 80;
const SHORT_HASH_LENGTH = 7;
const DOT = "p";

// Ranges rather than Unicode properties, which are slower to compile and to match.
/** Thai, Lao, Burmese, Khmer, Japanese and Chinese, without their punctuation. */
const UNSPACED =
  "\\u0e01-\\u0e3a\\u0e40-\\u0e4e\\u0e50-\\u0e59\\u0e81-\\u0edf\\u1000-\\u1049\\u1050-\\u109d\\u1780-\\u17d3\\u17e0-\\u17e9" +
  "\\u3005\\u3041-\\u309a\\u30a1-\\u30fa\\u30fc\\u3400-\\u9fff\\uf900-\\ufaff\\uff66-\\uff9f";
const HANGUL = "\\u1100-\\u11ff\\uac00-\\ud7a3";
/** The characters of words in scripts that put spaces between them, as the inside of a character class. */
export const SPACED = [
  // Latin, with its accents and without the apostrophes that Unicode counts as letters; Greek; Cyrillic; Armenian.
  "\\w\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u02ba\\u02bd-\\u037d\\u037f-\\u0386\\u0388-\\u0559\\u0560-\\u0588",
  // Hebrew and Arabic. The gaps here and below are punctuation.
  "\\u0591-\\u05bd\\u05bf\\u05c1\\u05c2\\u05c4\\u05c5\\u05c7-\\u05f2\\u0610-\\u061a\\u0620-\\u0669\\u066e-\\u06d3\\u06d5-\\u06ff",
  // Syriac, the scripts of India, Tibetan, Georgian, Ethiopic, Mongolian, and more Latin and Greek.
  "\\u0710-\\u0963\\u0966-\\u0df3\\u0f18-\\u0fbc\\u10a0-\\u10fa\\u1200-\\u135f\\u1369-\\u177f\\u180b-\\u1fff",
  // Ligatures, shaped letters and full-width ones.
  "\\ufb00-\\ufd3d\\ufe70-\\ufefc\\uff10-\\uff19\\uff21-\\uff3a\\uff41-\\uff5a",
].join("");

/** What follows the first part of a version or a decimal number. */
export const DOTTED_DIGITS = "(?:(?<=\\d)\\.\\d\\w*)*";

/** A word, an identifier, a number with its dots, or a run of Korean or of a script without spaces. */
const WORD = new RegExp(`[${SPACED}]+${DOTTED_DIGITS}|[${UNSPACED}]+|[${HANGUL}]+`, "g");
const PLAIN_WORD = /^[A-Za-z][a-z]{0,30}$/;
const CUT_INTO_PAIRS = new RegExp(`^[${UNSPACED}${HANGUL}]`);
const KOREAN_ENDING =
  /(?<=..)(?:(?:에서|으로|에게|한테|까지|부터|이랑|처럼|보다)[는도의]?|[했됐하한할된되였](?:.{0,3}[지던더라어나요데고다까는게])?|[을를이가은는에의와과로도만랑])$/;
/** A Korean word of one syllable with a particle. The second pattern's particles also end many nouns. */
const SYLLABLE_WITH_PARTICLE = /^.(?:[을를은는에의]|(?:에서|으로|에게|까지|부터|이랑|처럼|보다)[는도의]?|에[는도])$/;
const SYLLABLE_WITH_DOUBTFUL_PARTICLE = /^.[이가도만로와과]$/;
/** Where a word beyond ASCII has parts: at a capital, and where Latin letters meet another script, as in "בredis". */
const PART_EDGE =
  /[_\d]+|(?<=[a-zß-ÿа-я])(?=[A-ZА-Я])|(?<=[A-Za-z])(?=[\u0370-\u1dff])|(?<=[\u0370-\u1dff])(?=[A-Za-z])/;
const IDENTIFIER_PART = /[A-Z]+s?(?![a-z])|[A-Z]?[^A-Z\d_]+|\d+/g;

export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/**
 * The terms of one word: its spelling, or in English its stem, followed for an identifier by the stems of its parts. Scripts with no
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

/** Terms that match the whole word as strongly as its first term: simpler spellings, and stems in other languages. */
export function variantsOfWord(word: string): string[] {
  if (isAscii(word) || word.length > MAX_WORD_LENGTH) return [];
  if (isCutIntoPairs(word)) return SYLLABLE_WITH_PARTICLE.test(word) ? [word.charAt(0)] : [];
  const variants = [foldLetters(word), foldToDigraphs(word), ...listStems(word)];
  return stemAll(unique(variants).map((variant) => variant.replace(/[^a-z\d\u0080-\uffff]/g, "")));
}

/** What the index holds for one word: its terms, its variants, and those of its parts. */
export function indexTermsOfWord(word: string): string[] {
  const terms = termsOfWord(word);
  if (isAscii(word) || word.length > MAX_WORD_LENGTH) return terms;
  if (SYLLABLE_WITH_DOUBTFUL_PARTICLE.test(word)) return [...terms, word.charAt(0)];
  const parts = word.split(PART_EDGE).filter((part) => part.length > 1 && part !== word);
  const ofParts = parts.flatMap((part) => [...termsOfWord(part), ...variantsOfWord(part)]);
  return unique([...terms, ...variantsOfWord(word), ...ofParts]);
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

/**
 * "v4.8.3" is found as 4.8.3, as 4.8 and by its parts. The index would split a term at a dot, so a letter replaces it.
 */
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
