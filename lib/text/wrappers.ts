/** What Claude Code, editors and hooks put around the user's words. */
const WRAPPERS = [
  "system-reminder",
  "system_instruction",
  "system-instruction",
  "ide_opened_file",
  "ide_selection",
  "ide_diagnostics",
  "browser_instruction",
  "local-command-caveat",
  "user-prompt-submit-hook",
  "session-start-hook",
  "post-tool-use-hook",
];

/** What a teammate, a subagent or another session sent. Newer versions announce it in a line of its own. */
const AGENT_MESSAGE =
  /^(?:<(?:teammate|agent|cross-session)-message[ >]|Another Claude session sent a message[^\n:]*:\n|\[Cross-session idle notice\])/;

export function removeWrappers(text: string): string {
  return (text.includes("</") ? WRAPPERS.reduce(removeTag, text) : text).trim();
}

export function isAgentMessage(text: string): boolean {
  return AGENT_MESSAGE.test(text);
}

/** Removes each `<tag>…</tag>`. A tag that is never closed is only being mentioned, and stays. */
export function removeTag(text: string, tag: string): string {
  let kept = "";
  let from = 0;
  for (let open = text.indexOf(`<${tag}>`); open !== -1; open = text.indexOf(`<${tag}>`, from)) {
    const close = text.indexOf(`</${tag}>`, open);
    if (close === -1) break;
    kept += text.slice(from, open);
    from = close + tag.length + 3;
  }
  return kept + text.slice(from);
}
