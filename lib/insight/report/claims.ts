import type { StoredEvent } from "../../archive/events.ts";
import { toProse } from "../../text/markdown.ts";
import { splitSentences } from "../../turns/sentences.ts";

/** A complaint comes first in a prompt. Further down, such words are mostly in something pasted. */
const OPENING_LENGTH = 200;

const SUCCESS =
  /\b(?:fixed|resolved|solved|(?:should|will) (?:now|work|fix|resolve)|now (?:works?|pass(?:es)?|correctly|properly)|works? (?:now|correctly)|tests? (?:are |now )*pass(?:es|ed|ing)?|successfully|(?:is|are) (?:now )?(?:complete|working|done)|all set)\b|^done\b|修正|修好|修復|修复|完成|完了|수정했|해결|behoben|arreglado/i;
const DOUBT = /\b(?:not|once|if|until|whether)\b|n['’]t\b|\?$/i;
const COMPLAINT =
  /\bstill (?:(?:does|is|do|wo|ca)n['’]?t|not|fail|broken|crash|get|see|have|happen|the same|wrong)|(?:does|did|is)(?:n['’]?t| not) (?:work|fix|help)|\bnot working|\bsame (?:error|problem|issue)|\b(?:you|that|this|something) broke|\b(?:we|you) lost\b|\b(?:is|are) (?:now )?(?:failing|broken|unhappy)\b|\b(?:ci|build|tests?) (?:failing|fails|failed)\b|\bfailing in ci\b|還是(?:不|沒|會|一樣)|还是(?:不|没|会|一样)|まだ.*(?:ない|エラー)|여전히|아직도|immer noch|sigue (?:sin|fallando)/i;

/** The agent said that it had succeeded, and the user's next words said otherwise. */
export interface Contradiction {
  /** The prompt that began the turn. */
  request: StoredEvent;
  claim: StoredEvent;
  sentence: string;
  answer: StoredEvent;
}

export function findContradictions(events: StoredEvent[]): Contradiction[] {
  const own = events.filter(({ subagent, kind }) => !subagent && ["prompt", "reply", "tool"].includes(kind));
  return own.flatMap((answer, index) => {
    const claim = own[index - 1];
    if (answer.kind !== "prompt" || claim?.kind !== "reply") return [];
    if (!COMPLAINT.test(answer.text.slice(0, OPENING_LENGTH))) return [];
    const sentence = splitSentences(toProse(claim.text)).find((each) => SUCCESS.test(each) && !DOUBT.test(each));
    const request = own.slice(0, index).findLast(({ kind }) => kind === "prompt") ?? claim;
    return sentence ? [{ request, claim, sentence, answer }] : [];
  });
}
