import { toProse } from "../text/markdown.ts";
import { OTHER_SENTENCE_MARKS } from "../text/punctuation.ts";
import { oneLine, shorten } from "../text/shorten.ts";

/** Openers such as "Perfect!", which do not say what the agent did. */
const FILLER =
  /^(?:(?:perfect|great|excellent|done|all (?:done|set|good|clean)|good|ok(?:ay)?|sure|got it|understood|alright|you['’]re (?:\w+ )?right|(?:good|great) (?:catch|point|question|call|idea))(?:[!.,:]| —)|[\s\u2600-\u27bf\ud83c-\ud83e\udc00-\udfff—–-]|\ufe0f)+/i;
/** A line's last sentence that only announces the list below it. */
const ANNOUNCEMENT = /(?:^|(?<=[.!] ))here(?:['’]s| is) (?:a|the|what)\b[^\n]{0,120}:$/i;
const EMPTY_LEAD =
  /^(?:summary(?: of changes)?|here['’]s\b.{0,60}|here (?:is|are)\b.{0,60}|(?:now,? )?let me\b.*|now I have\b.*)[:.]?$/i;
const ENDS_IN_MARK = new RegExp(`[.:!?;：${OTHER_SENTENCE_MARKS}]$`);
const WHOLE_SENTENCES = new RegExp(`^.*(?:[.!?;](?= |$)|[${OTHER_SENTENCE_MARKS}])`);

/** The first informative sentences of a reply, on one line. */
export function gistOf(reply: string, length: number): string {
  const lines = toProse(reply.slice(0, length * 12))
    .split("\n")
    .map((line) => line.trim().replace(FILLER, "").replace(ANNOUNCEMENT, "").trim())
    .filter((line) => line && !EMPTY_LEAD.test(line));
  const text = oneLine(lines.map((line) => (ENDS_IN_MARK.test(line) ? line : `${line};`)).join(" "));
  const cut = shorten(
    text.replace(/^[a-z]+ /, (word) => word.charAt(0).toUpperCase() + word.slice(1)),
    length,
  );
  const sentences = cut.match(WHOLE_SENTENCES)?.[0] ?? "";
  return (sentences.length > cut.length / 3 ? sentences : cut).replace(/[;:]$/, ".");
}
