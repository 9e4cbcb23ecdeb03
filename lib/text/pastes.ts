/**
 * Claude Code's tags around a long paste. The closing tag repeats the id, so that the paste can hold such tags itself.
 * If no closing tag has the id, the paste ends at a bare closing tag or, if it was cut off, at the end of the prompt.
 */
const PASTE_BLOCK =
  /<pasted_content id="([^"]*)">(?:([\s\S]*?)<\/pasted_content id="\1">|([\s\S]*?)(?:<\/pasted_content>|$))/g;

/** What the user typed, with a line break in place of each paste, and the pastes without their tags. */
export function splitPastes(prompt: string): { typed: string; pastes: string[] } {
  const pastes: string[] = [];
  if (!prompt.includes("<pasted_content")) return { typed: prompt, pastes };
  const typed = prompt.replace(PASTE_BLOCK, (_block, _id, closed: string | undefined, unclosed: string) => {
    pastes.push(closed ?? unclosed);
    return "\n";
  });
  return { typed, pastes };
}

/** The prompt without the paste tags. The typed words come first, since they say what the paste is for. */
export function unwrapPastes(prompt: string): string {
  const { typed, pastes } = splitPastes(prompt);
  if (pastes.length === 0) return prompt;
  return [typed.replace(/\n{3,} ?/g, "\n"), ...pastes]
    .map((part) => part.trim())
    .filter(Boolean)
    .join("\n\n");
}
