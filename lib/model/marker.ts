/** Opens every request of ours, so that one which was recorded as a session after all is not logged. */
export const REQUEST_MARKER = "[ccrecall-internal]";
const PYTHON_TOOL_MARKER = "[work-timeline-internal]";

export function isSummarizerPrompt(prompt: string): boolean {
  return prompt.startsWith(REQUEST_MARKER) || prompt.startsWith(PYTHON_TOOL_MARKER);
}
