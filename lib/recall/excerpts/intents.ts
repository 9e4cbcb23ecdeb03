import type { SourceKind } from "./sources.ts";

/** A kind of question, and the points for a piece of text that has the form of its answer. */
export interface Intent {
  asks: RegExp;
  points(text: string, kind: SourceKind): number;
}

const FIGURE = /(?<![\w.])\d\d|\d\.\d|\d ?[%a-z]/;
const REASON = /\b(?:because|since|so that|reason|why|caused?|instead|rather|avoids?|otherwise|would)\b|n't\b/i;
const ERROR = /error|fail|fatal|panic|cannot|unable/i;

const INTENTS: Intent[] = [
  {
    asks: /\bhow (?:many|much|long|big|large|often|fast)\b|\b(?:number|count|score|version|size|percent|limit)\b/i,
    points: (text) => (FIGURE.test(text) ? 2.5 : 0),
  },
  {
    asks: /\b(?:why|reason|caused?|how come)\b/i,
    points: (text) => (REASON.test(text) ? 1.5 : 0),
  },
  {
    asks: /error|exception|fail|wrong|broke|thr[eo]w|crash|panic|complain|warning/i,
    points: (text, kind) => (ERROR.test(text) ? 1 : 0) + (kind === "failure" || kind === "output" ? 1.25 : 0),
  },
  {
    asks: /\b(?:when i|i (?:said|say|told|tell|ask|asked|want|wanted))\b/i,
    points: (_, kind) => (kind === "prompt" ? 2.5 : 0),
  },
];

export function findIntents(question: string): Intent[] {
  return INTENTS.filter(({ asks }) => asks.test(question));
}
