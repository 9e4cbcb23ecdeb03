/** What is said about each agent. Apart from the adapters, so that a search need not load them. */
export const AGENTS: Record<string, { name: string; resume: string }> = {
  "claude-code": { name: "Claude Code", resume: "claude --resume" },
};
