import { termsOfText } from "../text/terms-of-text.ts";

/** Prompts such as "Now commit it" and "yes, go on" have fewer words than this. */
const FEWEST_TOPIC_WORDS = 4;

/** Whether a prompt has enough words to name work of its own. A shorter one only steers the work that is going on. */
export function setsTopic(prompt: string): boolean {
  return termsOfText(prompt).length >= FEWEST_TOPIC_WORDS;
}
