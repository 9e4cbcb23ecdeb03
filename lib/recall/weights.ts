import { VOICES, type Voice } from "../archive/ids.ts";

/** The user's own words and the conclusions count more than tool output and subagents. */
const VOICE_WEIGHTS: Record<Voice, number> = {
  prompt: 1,
  reply: 0.8,
  tool: 0.5,
  output: 0.45,
  subagent: 0.45,
  // A question about earlier work holds the very words of the next one, and no answer of its own.
  aside: 0.05,
  title: 1,
  summary: 1,
  details: 0.7,
  tags: 1,
  note: 1,
};

export const WEIGHT_BY_VOICE = VOICES.map((voice) => VOICE_WEIGHTS[voice]);
export const FIRST_NOTE_VOICE = VOICES.indexOf("summary");
/** Below this, a word stands only in earlier questions about the past. */
export const FAINT = 0.06;
