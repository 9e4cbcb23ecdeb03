import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { AGENTS } from "../sources/agents.ts";
import type { Fields } from "../system/json.ts";
import { installedCommand } from "../system/platform/launcher.ts";
import { findProgram } from "../system/programs.ts";

/** An agent besides Claude Code that can use our MCP server. */
export interface McpClient {
  /** Its name in `--mcp-for`, which is also the name of its program. */
  agent: string;
  folder: string;
  /** The files in which it looks for servers. If none exists, the first is created. */
  files: [string, ...string[]];
  /** The key that holds its servers, and our entry there. */
  key: string;
  server: Fields;
}

const { CODEX_HOME, GEMINI_CLI_HOME, QWEN_HOME, XDG_CONFIG_HOME, COPILOT_HOME } = process.env;
const server = { ...installedCommand("mcp") };

export const MCP_CLIENTS: McpClient[] = [
  {
    agent: "codex",
    folder: resolve(CODEX_HOME || join(homedir(), ".codex")),
    files: ["config.toml"],
    key: "mcp_servers",
    server,
  },
  {
    agent: "gemini",
    folder: resolve(GEMINI_CLI_HOME || homedir(), ".gemini"),
    files: ["settings.json"],
    key: "mcpServers",
    server,
  },
  {
    agent: "qwen",
    folder: resolve(QWEN_HOME || join(homedir(), ".qwen")),
    files: ["settings.json"],
    key: "mcpServers",
    server,
  },
  {
    agent: "opencode",
    folder: resolve(XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode"),
    files: ["opencode.json", "opencode.jsonc", "config.json"],
    key: "mcp",
    server: { type: "local", command: [server.command, ...server.args] },
  },
  {
    agent: "copilot",
    folder: resolve(COPILOT_HOME || join(homedir(), ".copilot")),
    files: ["mcp-config.json"],
    key: "mcpServers",
    server: { type: "local", ...server, tools: ["*"] },
  },
  {
    agent: "cursor",
    folder: join(homedir(), ".cursor"),
    files: ["mcp.json"],
    key: "mcpServers",
    server: { type: "stdio", ...server },
  },
];

/** The agents that are on this machine. */
export function findClients(): McpClient[] {
  return MCP_CLIENTS.filter(({ agent, folder }) => existsSync(folder) || findProgram(agent));
}

export function listNames(clients: McpClient[]): string {
  return clients.map(nameOf).join(", ");
}

export function nameOf({ agent }: McpClient): string {
  return AGENTS[agent]?.name ?? agent;
}
