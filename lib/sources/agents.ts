import { isInCliStore } from "./cursor/folders.ts";

interface Agent {
  name: string;
  resume: string;
  resumesAnywhere?: boolean;
  /** For an agent whose command reopens only some of its sessions. */
  canResume?(session: string): boolean;
}

/**
 * Each agent's name and resume command. They are kept apart from the adapters, so that a search need not load those.
 */
export const AGENTS: Record<string, Agent> = {
  "claude-code": { name: "Claude Code", resume: "claude --resume", resumesAnywhere: true },
  codex: { name: "Codex", resume: "codex resume", resumesAnywhere: true },
  gemini: { name: "Gemini", resume: "gemini --resume" },
  opencode: { name: "OpenCode", resume: "opencode --session" },
  qwen: { name: "Qwen", resume: "qwen --resume" },
  copilot: { name: "Copilot", resume: "copilot --resume", resumesAnywhere: true },
  cursor: { name: "Cursor", resume: "cursor-agent --resume", canResume: isInCliStore },
};

/** Claude Code's sessions are the usual case, and go unlabelled. */
export function labelOfAgent(agent: string | null): string | undefined {
  return agent === null || agent === "claude-code" ? undefined : AGENTS[agent]?.name;
}
