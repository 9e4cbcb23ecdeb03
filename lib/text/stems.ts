import { foldLetters } from "./letters.ts";

/** What is left of a word without a prefix or an ending has at least this many letters. */
const SHORTEST_STEM = 3;
/** Snowball mistakes the end of some nouns for a verb ending, and would reduce "токен" (token) to "ток" (current). */
const SHORTEST_SNOWBALL_STEM = 4;
const LONGEST_PREFIX = 4;
/** The Arabic and Hebrew articles. Few words begin like this by chance, so two letters are enough after them. */
const ARTICLE = /(?:ال|لل|ה)$/;

/** How the words of a script change. Prefixes and endings are spelled as `foldLetters` leaves them. */
interface Script {
  letters: RegExp;
  /** Articles, prepositions and conjunctions that are written as part of the next word. */
  prefix?: RegExp;
  /** The endings of nouns and adjectives. */
  ending: RegExp;
  /** Further stems of a word, which is given as it was written. */
  stem?(word: string): string[];
}

const SCRIPTS: Script[] = [
  {
    letters: /^[\u0400-\u04ff]/,
    ending: /(?:и?[ая](?:ми|[мх])|[ыи](?:ми|[мхеи])|[ое](?:го|му)|и?[ое][вимю]|[иь][яюе]|ая|ую|ое|[аеиоуыьюя])$/,
    stem: stemCyrillic,
  },
  {
    letters: /^[\u0370-\u03ff\u1f00-\u1fff]/,
    ending: /(?:ατ(?:οσ|α|ων)|ι?(?:ουσ?|οι|ων|[οεηα]σ?)|εισ|εων|ι)$/,
    stem: (word) => keepLong(loadSnowball("greek")(foldLetters(word))),
  },
  {
    // Arabic, and the plurals of Persian.
    letters: /^[\u0600-\u06ff\ufb50-\ufefc]/,
    prefix: /^[وف]?(?:[بك]?ال|لل|[بل])?$/,
    ending: /(?:(?:ا?ت)?(?:ها|هم|نا|كم|[هيك])|هاي{1,2}|ات|ت?(?:ان|ين)|ون|يه|يات|وا|[تا])$/,
  },
  {
    letters: /^[\u05d0-\u05ea\ufb1d-\ufb4f]/,
    prefix: /^ו?(?:כ?ש)?(?:[בלכ]|מ?ה?)$/,
    ending: /(?:י?ות|י?ימ|ית|י?נו|יה[מנ]|י?[הו]|[תי])$/,
  },
  { letters: /^[\u0900-\u097f]/, ending: /(?:िय(?:ों|ां)|ा?(?:ओं|एं)|ों|ें|[ािीेो])$/ },
  { letters: /^[\u0980-\u09ff]/, ending: /(?:(?:গুলো|গুলি|টি|টা)(?:র|কে|তে)?|দের|ের|কে|তে|রা|র|ে)$/ },
  { letters: /^[\u0531-\u0587]/, ending: /(?:ն?եր)?(?:ում|ով|ից|ին|[ըին])?$/ },
  { letters: /^[\u10d0-\u10ff]/, ending: /(?:ებ)?(?:ის|ში|ზე|ით|ად|მა|[ისა])?$/ },
];

/**
 * The possible stems of a word in a script other than Latin. Its letters alone do not show whether the "ב" of "בעיה" is
 * a prefix, or the "ем" of "модем" an ending. So every possibility is returned, and two words match if they share one.
 */
export function listStems(word: string): string[] {
  const script = SCRIPTS.find(({ letters }) => letters.test(word));
  if (!script) return [];
  const bases = dropPrefixes(foldLetters(word), script);
  const stems = bases.map(
    (base) => base.slice(0, SHORTEST_STEM) + base.slice(SHORTEST_STEM).replace(script.ending, ""),
  );
  return [...bases, ...stems, ...(script.stem?.(word) ?? [])];
}

function dropPrefixes(word: string, { prefix }: Script): string[] {
  const bases = [word];
  for (let length = 1; prefix && length <= LONGEST_PREFIX; length++) {
    const [start, rest] = [word.slice(0, length), word.slice(length)];
    if (prefix.test(start) && rest.length >= (ARTICLE.test(start) ? 2 : SHORTEST_STEM)) bases.push(rest);
  }
  return bases;
}

/** Snowball has no Ukrainian, but most of its endings are the Russian ones once they are in Russian letters. */
function stemCyrillic(word: string): string[] {
  const russian = word
    .toLowerCase()
    .replaceAll("\u0301", "")
    .normalize("NFC")
    .replace(/ці$/, "ки")
    .replace(/(?:[ії]в|[ое]ві)$/, "ов")
    .replace(/(?<=[аеиія])ти(ся)?$/, "ть$1")
    .replace(/[ії]/g, "и")
    .replace(/[єё]/g, "е");
  // The last vowel of "ошибок", "список" and "столбец" is missing from their other forms.
  const withoutVowel = russian.replace(/[ое](?=[кц]$)/, "");
  const stems = [loadSnowball("russian")(russian), ...(withoutVowel === russian ? [] : [withoutVowel])];
  return stems.flatMap(keepLong).map(foldLetters);
}

function keepLong(stem: string): string[] {
  return stem.length >= SHORTEST_SNOWBALL_STEM ? [stem] : [];
}

/** Terms are made synchronously, so `import()` cannot be used. The build puts each stemmer in a file of its own. */
function loadSnowball(language: "russian" | "greek"): (word: string) => string {
  return (language === "russian" ? require("@orama/stemmers/russian") : require("@orama/stemmers/greek")).stemmer;
}
