import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { MANAGED_MCP, readPolicy } from "../../lib/model/managed-settings.ts";
import type { Settings } from "../../lib/model/settings-env.ts";
import { type Finding, fail } from "../../lib/setup/check.ts";
import { asFields, type Fields } from "../../lib/system/json.ts";
import { installedCommand } from "../../lib/system/platform/launcher.ts";

type Origin = "install" | "plugin";

const HOOKS_FIX =
  "Ask your administrator. Until then, `ccrecall watch`, `ccrecall sync` and the daily job keep the log up to date.";
const MCP_FIX = "Ask your administrator, or run `ccrecall install --no-mcp`. The skills do not need the server.";

/** Returns a failure if the organisation's managed settings block our hooks. */
export function checkHookPolicy(origin: Origin): Finding | undefined {
  const policy = readPolicy();
  const isImposed = origin === "plugin" && asFields(policy.enabledPlugins)["ccrecall@ccrecall"] === true;
  const setting = findTrue({
    disableAllHooks: policy.disableAllHooks === true,
    allowManagedHooksOnly: policy.allowManagedHooksOnly === true && !isImposed,
    strictPluginOnlyCustomization: origin === "install" && isPluginOnly(policy, "hooks"),
  });
  return setting ? fail(`managed settings keep ccrecall's hooks from running (${setting})`, HOOKS_FIX) : undefined;
}

/** Returns a failure if managed settings block the MCP server that `install` registered. */
export function checkMcpPolicy(): Finding | undefined {
  const policy = readPolicy();
  const { allowedMcpServers: allowed, deniedMcpServers: denied } = policy;
  const setting = findTrue({
    [MANAGED_MCP]: existsSync(MANAGED_MCP),
    deniedMcpServers: Array.isArray(denied) && denied.map(asFields).some(namesOurServer),
    allowedMcpServers: Array.isArray(allowed) && !allowsOurServer(allowed.map(asFields)),
    strictPluginOnlyCustomization: isPluginOnly(policy, "mcp"),
  });
  return setting ? fail(`managed settings keep the server from starting (${setting})`, MCP_FIX) : undefined;
}

/** Once the allowlist has a command in it, a server is no longer allowed by its name alone. */
function allowsOurServer(entries: Fields[]): boolean {
  const commands = entries.filter(({ serverCommand }) => serverCommand);
  return (commands.length > 0 ? commands : entries).some(namesOurServer);
}

function namesOurServer({ serverName, serverCommand }: Fields): boolean {
  const { command, args } = installedCommand("mcp");
  return serverName === "ccrecall" || isDeepStrictEqual(serverCommand, [command, ...args]);
}

function isPluginOnly({ strictPluginOnlyCustomization: parts }: Settings, part: string): boolean {
  return parts === true || (Array.isArray(parts) && parts.includes(part));
}

function findTrue(conditions: Record<string, boolean>): string | undefined {
  return Object.keys(conditions).find((name) => conditions[name]);
}
