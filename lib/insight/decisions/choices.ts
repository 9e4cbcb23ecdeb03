import type { StoredEvent } from "../../archive/events.ts";
import { toProse } from "../../text/markdown.ts";
import { shorten } from "../../text/shorten.ts";
import { splitSentences } from "../../turns/sentences.ts";

const QUOTE_LENGTH = 240;
/** A longer prompt is mostly pasted: a review, a log, a plan. */
const MAX_TYPED_LENGTH = 600;

/** Few replies have one of these, so few are cut into sentences. */
const MAY_TELL_CHOICE =
  /(?:[Cc]hose|[Dd]ecided|[Oo]pted|[Ss]ettled on|[Ww]ent with|[Pp]icked) |(?:rather than|instead of) .*\b(?:because|since|so)\b/;
const USER_CHOICE =
  /\b(?:let's|we'll|we will) (?:just |also )?(?:use|go with|(?:switch|migrate|move) to|(?:stick|stay) (?:with|to))\b(?! (?:it|that|this|something|the next)\b)|\blet's .*\b(?:instead of|rather than)\b|^(?:\w+, )?(?:please )?(?:go with|(?:use|keep|switch to) .*\b(?:instead of|rather than))\b|\b(?:I|we)(?:'ve| have)? (?:decided|chose|settled on)\b|\bwe(?:'re| are) going with\b|^use (?!it|th)[\w.-]+$/i;
const PAST_CHOICE = "(?:chose|decided (?:to|on|against)|opted (?:for|to)|settled on|went with|picked .* over)";
const AGENT_CHOICE = new RegExp(`(?:^|\\b(?:I|we)(?:'ve)? (?:deliberately )?)${PAST_CHOICE} `, "i");
/** A change that was made, with both its alternative and its reason. */
const REASONED_CHANGE =
  /^(?:I|We) (?:\w+ed|kept|made|put|left) .*\b(?:rather than|instead of) .*\b(?:because|since|so)\b/;
const SUMMARY_CHOICE = new RegExp(`\\b(?:${PAST_CHOICE}|switched from .* to) `, "i");
const DECISIONS_LIST = /^[#* ]*(?:\w+ ){0,2}decisions(?: made)?[:* ]*\n+((?:[ \t]*(?:[-*]|\d+\.) .*(?:\n|$))+)/gim;
/** Answers that allow something, or pick a wording, choose no way of doing things. */
const CONSENT = /^(?:\d\. )?(?:yes|ok|okay|sure|proceed|continue)\b(?!, (?:both|but|only|use)\b)/i;
const WORDING = /commit message/i;

const ALTERNATIVE =
  /\b(?:instead of|rather than|(?<=, )not|(?<=\b(?:chose|picked|with|for|on) .*)over|switched from) (.+?)(?= (?:because|since|so|to|for|what)\b| [—–-] |[,;:)]|\.?$)/i;
const REASON = /\b(?:because|since|so that|(?<=specifically )so|(?=to avoid\b)) ?(.+?)\.?$/i;

/** Words of which every summary with a decision has one. */
export const SUMMARY_CUES = ["chose", "decided", "opted", "settled on", "went with", "picked", "switched from"];

/** The same for replies and plans. */
export const REPLY_CUES = ["chose", "decided", "opted", "settled", "went", "picked", "rather", "instead", "decisions"];

/** What a prompt may have instead. */
export const PROMPT_CUES = ["let", "use", "switch", "migrate", "move", "stick", "stay"];

export interface Choice {
  /** The words in which it was made. */
  decision: string;
  over: string | null;
  why: string | null;
  /** What the agent had asked, if this is the answer. */
  question: string | null;
  from: "user" | "answer" | "plan" | "agent" | "summary" | "thread";
}

/** `previous` is what was said just before the event. */
export function readChoices(event: StoredEvent, previous?: StoredEvent): Choice[] {
  const { kind, text, action, outcome } = event;
  if (kind === "tool") return action === "plan" && outcome === "ok" ? readListed(text, "plan") : [];
  if (kind === "reply")
    return [
      ...readListed(text, "agent"),
      ...(MAY_TELL_CHOICE.test(text) ? readSentences(text, [AGENT_CHOICE, REASONED_CHANGE], "agent") : []),
    ];
  if (previous?.action === "other" && previous.outcome === "ok") return readAnswers(previous.text, text);
  return [
    ...readListed(text, "plan"),
    ...(text.length <= MAX_TYPED_LENGTH ? readSentences(text, [USER_CHOICE], "user") : []),
  ];
}

export function readSummaryChoices(summary: string): Choice[] {
  return readSentences(summary, [SUMMARY_CHOICE], "summary");
}

/** The items under a heading such as "Design decisions". One that asks something is still open. */
export function readListed(markdown: string, from: Choice["from"]): Choice[] {
  if (!/decisions/i.test(markdown)) return [];
  const lists = [...markdown.matchAll(DECISIONS_LIST)].filter(
    ([whole]) => !/^.*\b(?:open|pending|your)\b/i.test(whole),
  );
  const items = lists.flatMap(([, list = ""]) => toProse(list).split("\n"));
  return items.filter((item) => item.trim() && !item.includes("?")).map((item) => describeItem(item, from));
}

function readSentences(text: string, patterns: RegExp[], from: Choice["from"]): Choice[] {
  return splitSentences(toProse(text))
    .filter((sentence) => !sentence.endsWith("?") && !/^(?:if|maybe|should|unless)\b/i.test(sentence))
    .filter((sentence) =>
      patterns.some((pattern) => pattern.test(sentence.replace(/\b(let)’?s\b/gi, "$1's").replaceAll("’", "'"))),
    )
    .map((sentence) => describeChoice(sentence, from));
}

/** Questions and answers come one to a line, unless one of them has several. */
function readAnswers(asked: string, answered: string): Choice[] {
  const [questions, answers] = [asked.split("\n"), answered.split("\n")];
  const pairs =
    questions.length === answers.length
      ? answers.map((answer, index) => [questions[index], answer])
      : [[asked, answered]];
  return pairs
    .filter(([question = "", answer = ""]) => !CONSENT.test(answer) && !WORDING.test(question))
    .map(([question = "", answer = ""]) => ({
      ...describeChoice(answer.replace(" (Recommended)", ""), "answer"),
      question: shorten(question, QUOTE_LENGTH),
    }));
}

/** In a list, the reason often follows a dash. */
function describeItem(item: string, from: Choice["from"]): Choice {
  const choice = describeChoice(item, from);
  return { ...choice, why: choice.why ?? choice.decision.match(/ [—–-] (.+)/)?.[1] ?? null };
}

function describeChoice(words: string, from: Choice["from"]): Choice {
  const decision = shorten(words, QUOTE_LENGTH);
  return {
    decision,
    over: decision.match(ALTERNATIVE)?.[1] ?? null,
    why: decision.match(REASON)?.[1] ?? null,
    question: null,
    from,
  };
}
