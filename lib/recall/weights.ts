import { type Field, fieldOfPassage, lengthOfPassage, TRAITS } from "../archive/ids.ts";

/** The user's own words and the conclusions count more than tool output and subagents. */
const FIELD_WEIGHTS: Record<Field, number> = {
  prompt: 1,
  reply: 0.8,
  tool: 0.6,
  output: 0.6,
  subagent: 0.35,
  // A question about earlier work holds the very words of the next one, and no answer of its own.
  recall: 0.05,
  title: 1,
  summary: 1,
  details: 0.7,
  tags: 1,
  note: 1,
};

/** A passage of this many distinct terms counts a word half as much as a very short one does. */
const LONG_PASSAGE = 150;

/** How strongly a passage has a word, by its traits: its field and its length. */
export const STRENGTHS = new Float64Array(TRAITS).map(
  (_, traits) => FIELD_WEIGHTS[fieldOfPassage(traits)] / (1 + lengthOfPassage(traits) / LONG_PASSAGE),
);
/** Below this, a word stands only in earlier questions about the past. */
export const FAINT = 0.06;
