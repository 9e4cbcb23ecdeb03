/** Each of our requests begins with this, so that it stays out of the log if an agent records it as a session. */
export const REQUEST_MARKER = "[ccrecall-internal]";
const PYTHON_TOOL_MARKER = "[work-timeline-internal]";

export function isSummarizerPrompt(prompt: string): boolean {
  return prompt.startsWith(REQUEST_MARKER) || prompt.startsWith(PYTHON_TOOL_MARKER);
}
