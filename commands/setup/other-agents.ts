import { isRegisteredWith, registerWith, unregisterFrom } from "../../lib/setup/mcp-client-file.ts";
import { findClients, listNames, MCP_CLIENTS, type McpClient, nameOf } from "../../lib/setup/mcp-clients.ts";
import { askForClients } from "../../lib/setup/questions.ts";
import { messageOf, UsageError } from "../../lib/system/errors.ts";

/** The agents that `--mcp-for` names. Undefined without the flag. */
export function readClientFlag(flag: string | undefined): McpClient[] | undefined {
  if (flag === undefined) return undefined;
  if (flag === "none") return [];
  if (flag === "all") return findClients();
  return flag.split(",").map((word) => {
    const client = MCP_CLIENTS.find(({ agent }) => agent === word.trim().toLowerCase());
    if (client) return client;
    const agents = MCP_CLIENTS.map(({ agent }) => agent).join(", ");
    throw new UsageError(`--mcp-for takes all, none, or some of ${agents} with commas between, not "${word}".`);
  });
}

/** Returns the user's choice, or undefined if there is no agent to ask about. */
export async function offerToClients(): Promise<McpClient[] | undefined> {
  const registered = listRegistered();
  const found = findClients();
  const offered = MCP_CLIENTS.filter((client) => found.includes(client) || registered.includes(client));
  return offered.length > 0 ? askForClients(offered, registered) : undefined;
}

/** Registers the server with the wanted agents and removes it from the others. Returns whether every change worked. */
export function setClients(wanted: McpClient[], among: McpClient[] = MCP_CLIENTS): boolean {
  const results = among.map((client) => {
    const isWanted = wanted.includes(client);
    try {
      (isWanted ? registerWith : unregisterFrom)(client);
      return true;
    } catch (error) {
      const change = isWanted ? "registered with" : "removed from";
      console.error(
        `The MCP server was not ${change} ${nameOf(client)}: ${messageOf(error)} The file was left as it is.`,
      );
      return false;
    }
  });
  return results.every(Boolean);
}

/** Keeps the user's choice of agents, and repairs any entry that names a Node which no longer exists. */
export function repairClients(): void {
  const registered = listRegistered();
  setClients(registered, registered);
}

/** Which agents have the server and which could have it, in words. Empty if there is no other agent. */
export function describeClients(): string[] {
  const registered = listRegistered();
  const others = findClients().filter((client) => !registered.includes(client));
  const flag = [...registered, ...others].map(({ agent }) => agent).join(",");
  const lines = registered.length > 0 ? [`registered with ${listNames(registered)}`] : [];
  if (others.length === 0) return lines;
  return [
    ...lines,
    `not registered with ${listNames(others)}`,
    `\`ccrecall install --mcp-for ${flag}\` lets these agents read your history. What an agent reads is sent to its provider`,
  ];
}

function listRegistered(): McpClient[] {
  return MCP_CLIENTS.filter((client) => {
    try {
      return isRegisteredWith(client);
    } catch {
      // The agent cannot use a broken file either. `setClients` reports the error if it has to change the file.
      return false;
    }
  });
}
