// Every phrase of a language holds one of its cues. Most questions hold none, and never load the tables.
const CUES = {
  english:
    /day|week|month|year|night|morning|noon|evening|hour|minute|quarter|recent|lately|spring|summer|autumn|winter|20\d\d|\d(?:st|nd|rd|th)\b|\b(?:ago|mins|while back|fall|q[1-4]|jan|feb|marc?h?\b|apr|may\b|june?\b|july?\b|aug|sept?\b|oct|nov|dec\b|[a-z]+ember\b|(?:mon|tues?|wed|thur?s?|fri|sat|sun)\b)/,
  spanish:
    /\b(?:hace|hoy|dias?|semanas?|mes|meses|anos?|horas?|minutos|manana|tarde|noche|lunes|martes|jueves|sabado|domingo|enero|marzo|abril|mayo|ju[nl]io|agosto|verano|otono|(?:el|en|desde|hasta) \d)|ayer|anoche|coles|viernes|febrero|mbre\b|octubre|vera\b|invierno|trimestre|reciente|ultimamente/,
  german:
    /gestern|heute|[a-z]tag\b|woch|monat|quartal|jahr|neulich|kurzlich|letzt|uar\b|marz|oktober|dezember|\b(?:vor|im|seit|vom|bis|zwischen|anfang|mitte|ende|mai|ju[nl]i)\b|am \d/,
  korean:
    /[어그엊]제|[그엊]저께|어저께|어젯|오늘|지난|저번|[이요]번|작년|올해|요일|주말|[분반]기|최근|요즘|전|동안|시간|[개몇] ?[달주]|이틀|[년월일봄]|여름|가을|겨울|20\d\d|\d ?분/,
  japanese: /[日週月年朝夜晩前春夏秋冬]|最近|時間|この間|きのう|おととい|\d分|20\d\d/,
  chinese: /[天日周週月年晚早前春夏秋冬]|星期|[礼禮]拜|季度|最近|小[时時]|分[钟鐘]|20\d\d/,
};

export type LanguageName = keyof typeof CUES;

const LATIN: LanguageName[] = ["english", "spanish", "german"];
const ACCENTED = "áäéíóöúüñÁÄÉÍÓÖÚÜÑİ’０１２３４５６７８９";
const PLAIN = "aaeioouunaaeioouuni'0123456789";
const FOLDED = new RegExp(`[${ACCENTED}]`, "g");

export function findCuedLanguages(folded: string): LanguageName[] {
  if (!/[\u3040-\ud7a3]/.test(folded)) return keepCued(LATIN, folded);
  // A date in digits belongs to the language whose particles it takes.
  const latinWords = folded.match(/[a-z]+/g)?.join(" ");
  return [...keepCued(findEastAsianLanguages(folded), folded), ...(latinWords ? keepCued(LATIN, latinWords) : [])];
}

/** Lower case without accents, as the tables are written. Every character keeps its place. */
export function foldText(text: string): string {
  return text.replace(FOLDED, (character) => PLAIN.charAt(ACCENTED.indexOf(character))).toLowerCase();
}

function findEastAsianLanguages(text: string): LanguageName[] {
  if (/[가-힣]/.test(text)) return ["korean"];
  return /[ぁ-ん]/.test(text) ? ["japanese"] : ["chinese", "japanese"];
}

function keepCued(names: LanguageName[], folded: string): LanguageName[] {
  return names.filter((name) => CUES[name].test(folded));
}
