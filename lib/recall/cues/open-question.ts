import { endsInQuestionMark } from "../../text/punctuation.ts";
import type { TypedPrompt } from "./read-prompt.ts";

// People seldom say "last time". A short question with no cue is searched too, and the evidence decides. These patterns
// only spare the search, and its chance hits, where the answer cannot be in another session.

const MAX_LENGTH = 300;
const MAX_SENTENCES = 3;

const FILLER = "(?:(?:so|and|but|ok|okay|hey|hm+|wait|also|btw|then|now|yes|yeah|no|please|just)\\b[,.!]* +)*";
const QUESTION_WORD = "(?:(?:in|on|for|at|with|after) )?(?:wh(?:at|en|ere|ich|y|o|ose)s?|how)";
const AUXILIARY = "(?:did|does|do|is|are|was|were|has|have|had)(?:n'?t)?";
const CLAUSE = `(?:^|[,:;–—] ?| - )${FILLER}`;
// "PR created?" has only the mark of a question, and a short yes-or-no question such as "did the tests pass?" asks for
// the present state. An old answer to either would mislead.
const OPEN_QUESTION = new RegExp(`${CLAUSE}${QUESTION_WORD}\\b`, "i");
const LONG_YES_OR_NO = new RegExp(`${CLAUSE}${AUXILIARY}(?: \\S+){6}`, "i");
/** This spares most prompts the compiling of the two long patterns above. */
const MAY_ASK = new RegExp(`wh|how|${AUXILIARY} `, "i");
const NOT_ASCII = /[^ -~]/;
const OTHER_QUESTION = /[^ -~’“”–—…].*[?？]|[？¿؟՞]/;
const LATIN_QUESTION_WORD = /^(?:wie|wo|warum|wann|wer|welche\w*|pourquoi|comment (?:a|av)\S+|dlaczego|waarom) /i;
/** Words that make a question without a mark. Thai has no mark, and puts them last. */
const OTHER_QUESTION_WORD =
  /^(?:почему|зачем|где|чому|навіщо|γιατί|لماذا|كيف|متى|أين|چرا|چطور|למה|איך|מתי|איפה) |^ทำไม|(?:อย่างไร|ยังไง|เมื่อไหร่|ที่ไหน|อะไร)(?:ครับ|คะ|นะ)?$/i;
const ORDER = new RegExp(
  `^${FILLER}(?:if so|don'?t (?!we\\b|i\\b|you\\b)|do (?!we\\b|i\\b|you\\b)|apply|use|add|fix|make|write|run|update|implement|create|remove|delete|commit|push|change|check|review|ask|explain|try|go)\\b|(?:줘|주세요|하자|ください)\\W*$`,
  "i",
);
/** A request or a proposal, which is an order with a question mark. */
const PROPOSAL =
  /\b(?:(?:can|could|would|will|should|shall) (?:you|we|i|it)|(?:we|you|i) (?:should|could|can|need to|want to)|let'?s|please|i (?:think|want|wonder)|you think|what (?:if|about|next)|how about)\b/i;
const IN_HAND =
  /\b(?:this|these(?! days)|here|above|so far|yet|right now|(?:you|we|i) just|(?:are|have) you|is (?:it|that)|(?:is|are) .*\b(?:fail|break|crash|hang|work|runn|happen|go)ing)\b|(?:^| )@|\[Image|이거|(?:^| )이 |방금|これ|この|[这這]/i;

/** Why a prompt with no cue is not searched; undefined if it is. */
export function findReasonNotToSearch({ sentences, pasted }: TypedPrompt): string | undefined {
  if (!sentences.some(isQuestion)) return "It is no question that another session could answer.";
  if (sentences.length > MAX_SENTENCES || sentences.join(" ").length > MAX_LENGTH)
    return "It names no earlier work, and is too long to be just a question.";
  if (sentences.some((sentence) => isOrder(sentence) || PROPOSAL.test(sentence))) return "It asks for new work.";
  // After a paste, "this" is the paste, which an earlier session may well have seen.
  if (pasted.length === 0 && sentences.some((sentence) => IN_HAND.test(sentence)))
    return "It asks about the work in hand.";
  return undefined;
}

function isQuestion(sentence: string): boolean {
  // Without its mark, a question is known only by its first word.
  const clauses = sentence.includes("?") ? sentence : sentence.split(/[,:;–—]/, 1).join();
  if (MAY_ASK.test(clauses) && (OPEN_QUESTION.test(clauses) || LONG_YES_OR_NO.test(clauses))) return true;
  if (LATIN_QUESTION_WORD.test(sentence)) return true;
  if (!NOT_ASCII.test(sentence)) return false;
  if (OTHER_QUESTION.test(sentence) || OTHER_QUESTION_WORD.test(sentence)) return true;
  return !sentence.endsWith("?") && endsInQuestionMark(sentence);
}

export function isOrder(sentence: string): boolean {
  return ORDER.test(sentence) || /^(?:can|could) you\b/i.test(sentence);
}
