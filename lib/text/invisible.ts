// biome-ignore-all lint/suspicious/noMisleadingCharacterClass: joiners and selectors are matched on their own

/** Nearly every text is ruled out by this, which is much quicker than a Unicode property. */
const MAY_BE_INVISIBLE =
  /[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2028-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\ud82f\ud834\udb40-\udb43]/;
/**
 * Invisible characters that are kept. Each belongs to the visible character before it, so it cannot occur inside a
 * secret or in a run of its own.
 */
const NEEDED = [
  // Emoji: their style, a keycap, a joined sequence, and the flags of England, Scotland and Wales.
  String.raw`(?<=\p{Extended_Pictographic})[\ufe0e\ufe0f]|(?<=[\d#*])\ufe0f(?=\u20e3)`,
  String.raw`(?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)\u200d(?=\p{Extended_Pictographic})`,
  String.raw`(?<=\u{1f3f4})\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}`,
  // Joiners in the Arabic script and those of South and South-East Asia, and the letter forms of Mongolian and Han.
  String.raw`(?<=[\u0620-\u0dff\u0f00-\u109f\u1780-\u17b3\u17b6-\u17ff\u1820-\u18af\ufb50-\ufdff\ufe70-\ufefc])[\u200c\u200d]`,
  String.raw`(?<=[\u1820-\u18af])[\u180b-\u180f]|(?<=\p{Script=Han})[\ufe00-\ufe02\u{e0100}-\u{e011f}]`,
];
const INVISIBLE = String.raw`[\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]`;

let pattern: RegExp | undefined;

/** The text without characters that show nothing or change the direction of writing. A line separator becomes a space. */
export function dropInvisible(text: string): string {
  if (!MAY_BE_INVISIBLE.test(text)) return text;
  // The pattern is built on first use, because that takes time and hooks seldom need it.
  pattern ??= new RegExp(`(?=${INVISIBLE})(?:(${NEEDED.join("|")})|.)`, "gu");
  return text.replace(pattern, "$1").replace(/[\u2028\u2029]/g, " ");
}
