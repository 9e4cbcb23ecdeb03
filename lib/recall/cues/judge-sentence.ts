import { groupBy, remember, unique } from "../../system/collections.ts";
import { chinese } from "./chinese.ts";
import { english } from "./english.ts";
import { german } from "./german.ts";
import { japanese } from "./japanese.ts";
import { korean } from "./korean.ts";
import type { Language, Pattern, Veto } from "./language.ts";
import { spanish } from "./spanish.ts";

export interface Finding {
  asks: boolean;
  reason: string;
  topic: "work" | "resume";
}

/** One of a cue's keywords. */
interface Phrase {
  phrase: string;
  keywords: string;
}

const LANGUAGES = [english, spanish, german];
const ASIAN_LANGUAGES = [korean, japanese, chinese];
const NOT_ASCII = /[^ -~]/;
const QUOTATION = /"[^"]*"|`[^`]*`|“[^”]*”|「[^」]*」|(?:^| )'[^']* [^']*'(?!\w)/g;

const compiled = new Map<Pattern, RegExp>();
const phrasesByLanguage = new Map<Language, Map<string, Phrase[]>>();

/** The first cue that stands, else the first that a veto stopped, else nothing. */
export function judgeSentence(sentence: string): Finding | undefined {
  const isAscii = !NOT_ASCII.test(sentence);
  const unquoted = sentence.replace(QUOTATION, " … ").toLowerCase().trim();
  const text = (isAscii ? unquoted : removeAccents(unquoted)).replaceAll("'", "").replaceAll("’", "");
  const languages = isAscii ? LANGUAGES : [...ASIAN_LANGUAGES, ...LANGUAGES];
  let stopped: Finding | undefined;
  for (const language of languages) {
    const finding = findCue(language.respell?.(text) ?? text, language);
    if (finding?.asks) return finding;
    stopped ??= finding;
  }
  return stopped;
}

function findCue(text: string, language: Language): Finding | undefined {
  if (language.sign?.test(text) === false) return undefined;
  const keywords = findKeywords(text, language);
  let stopped: Finding | undefined;
  for (const cue of [language.resume, ...language.cues]) {
    if (cue.keywords && !keywords.has(cue.keywords)) continue;
    if (!cue.needs.every((pattern) => matches(text, pattern))) continue;
    const topic = cue === language.resume ? "resume" : "work";
    const veto = [...(cue.unless ?? []), ...language.vetoes].find((candidate) => holds(text, candidate));
    if (!veto) return { asks: true, reason: `It ${cue.name} (${language.name}).`, topic };
    stopped ??= { asks: false, reason: `It ${cue.name}, but it ${veto.name} (${language.name}).`, topic };
  }
  return stopped;
}

/** The keywords, of any of the language's cues, of which the text holds one. */
function findKeywords(text: string, language: Language): Set<string> {
  const phrases = remember(phrasesByLanguage, language, () => indexPhrases(language));
  const spaced = ` ${text.replace(/\W+/g, " ")} `;
  const found = new Set<string>();
  for (const word of spaced.split(" ")) {
    for (const { phrase, keywords } of phrases.get(word) ?? []) if (spaced.includes(` ${phrase} `)) found.add(keywords);
  }
  return found;
}

/** By their first word. */
function indexPhrases({ resume, cues }: Language): Map<string, Phrase[]> {
  const lists = unique([resume, ...cues].flatMap(({ keywords }) => keywords ?? []));
  const phrases = lists.flatMap((keywords) => keywords.split("|").map((phrase) => ({ phrase, keywords })));
  return groupBy(phrases, ({ phrase }) => phrase.split(" ", 1)[0] ?? "");
}

function holds(text: string, { pattern, except }: Veto): boolean {
  return matches(text, pattern) && !(except && matches(text, except));
}

// For `test`, V8 first compiles to bytecode, which takes up to 10 ms for a large pattern. For a global `replace` with
// a function it goes straight to machine code, in a tenth of that time.
function matches(text: string, pattern: Pattern): boolean {
  const expression = remember(compiled, pattern, () => new RegExp(pattern, "g"));
  return text.replace(expression, () => "") !== text;
}

// The second step puts Hangul and kana together again.
function removeAccents(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
}
