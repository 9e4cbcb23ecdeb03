import type { StoredEvent } from "../archive/events.ts";

const MAX_PROMPT_LENGTH = 1500;

const CORRECTION =
  /^(?:no|nope|not|stop|wait|wrong|actually|undo|revert)\b(?! (?:problem|worries|need))|\b(?:that(?:'s| is) (?:not|wrong)|not what i|i (?:said|meant|told you|asked (?:you|for))|why (?:did|are|would) you|you (?:forgot|missed|broke|didn'?t|did not|should(?:n'?t)? have|keep)|(?<!\b(?:i|we|they|it|that|which) )(?:don'?t|do not) (?!know|worry|think|understand)|instead\b)|^아니|그게 아니|하지 ?마|말고|不是|不對|不对|不要|違う|ちがう|じゃなくて|ではなく|^nein\b|\bstattdessen\b|\ben vez de\b/i;
const STANDING =
  /\b(?:always|never(?! mind)|from now on|going forward|every time|whenever you|make sure|remember (?:to|that)|(?:i|we) prefer|must(?: not)?|only (?:use|ever)|keep (?:it|the|using)|important:|constraints?:|siempre|nunca|immer|niemals)|항상|절대|앞으로|반드시|一律|永遠|永远|務必|务必|以後|以后|必ず|常に|今後/i;

/** A sentence in which the user put the agent right, or laid down how things are to be done. */
export interface Correction {
  event: StoredEvent;
  sentence: string;
  /** It is meant to hold from now on. */
  isStanding: boolean;
}

/** At most one for each prompt: its telling sentences together. Long pasted texts and plans are passed over. */
export function findCorrections(events: StoredEvent[]): Correction[] {
  return events.flatMap((event) => {
    if (event.kind !== "prompt" || event.aside || event.text.startsWith("Implement the following plan")) return [];
    const typed = event.text.slice(0, MAX_PROMPT_LENGTH).replace(/```[\s\S]*?(?:```|$)/g, "");
    const sentences = typed
      .split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/)
      .map((sentence) => sentence.trim().replaceAll("’", "'"))
      .filter(Boolean);
    const tells = (sentence = ""): boolean => CORRECTION.test(sentence) || STANDING.test(sentence);
    // A bare "No." is explained by what follows it.
    const telling = sentences.filter(
      (sentence, index) => tells(sentence) || (tells(sentences[index - 1]) && (sentences[index - 1] ?? "").length < 25),
    );
    return telling.length > 0
      ? [{ event, sentence: telling.join(" "), isStanding: telling.some((sentence) => STANDING.test(sentence)) }]
      : [];
  });
}
