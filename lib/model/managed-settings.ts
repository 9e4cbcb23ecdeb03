import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { listFolder } from "../system/files.ts";
import { paths } from "../system/paths.ts";
import { providerOf, type Variables } from "./provider.ts";
import { readSettings, type Settings } from "./settings-env.ts";

const IS_MAC = process.platform === "darwin";
const FOLDER = IS_MAC ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
const DROP_INS = join(FOLDER, "managed-settings.d");
export const MANAGED_MCP = join(FOLDER, "managed-mcp.json");
const PROFILES = "/Library/Managed Preferences";
const FROM_SERVER = join(paths.claude, "remote-settings.json");

/**
 * These variables under the settings of the user's organisation, which beat all others. Which of several sources
 * Claude Code follows depends on its version and login, so this throws unless all lead to the same provider.
 */
export function applyManagedSettings(variables: Variables): Variables {
  const onMachine = readOnMachine();
  const [first = {}, ...others] = onMachine;
  // The server's settings are never certain: they are passed over when the login or the endpoint is not Anthropic's.
  const rivals = [...others, readSettings(FROM_SERVER)].filter(isFilled);
  const applied = { ...variables, ...first.env };
  if (onMachine.some(({ policyHelper }) => policyHelper)) throw uncertain("come from a program (policyHelper)");
  if (rivals.some(({ env }) => providerOf({ ...variables, ...env }) !== providerOf(applied))) {
    throw uncertain("name a provider that it may or may not use");
  }
  return applied;
}

/** All that the user's organisation has set, wherever it did. The server's settings beat those on the machine. */
export function readPolicy(): Settings {
  return Object.assign({}, ...readOnMachine().reverse(), readSettings(FROM_SERVER));
}

/** The one that Claude Code prefers comes first. */
function readOnMachine(): Settings[] {
  return [...(IS_MAC ? readProfiles() : []), readManagedFiles()].filter(isFilled);
}

function readManagedFiles(): Settings {
  const dropIns = listFolder(DROP_INS).filter((name) => name.endsWith(".json") && !name.startsWith("."));
  const files = [join(FOLDER, "managed-settings.json"), ...dropIns.sort().map((name) => join(DROP_INS, name))];
  const merged: Settings = {};
  for (const settings of files.map((path) => readSettings(path)).filter(isFilled)) {
    Object.assign(merged, settings, { env: { ...merged.env, ...settings.env } });
  }
  return merged;
}

/** What device management has installed, for this user and for the whole Mac. */
function readProfiles(): Settings[] {
  return [userInfo().username, ""]
    .map((user) => join(PROFILES, user, "com.anthropic.claudecode.plist"))
    .filter(existsSync)
    .map((path) => readSettings(path, readPlist));
}

function readPlist(path: string): unknown {
  return JSON.parse(execFileSync("/usr/bin/plutil", ["-convert", "json", "-o", "-", path], { encoding: "utf8" }));
}

function isFilled(settings: Settings): boolean {
  return Object.keys(settings).length > 0;
}

function uncertain(reason: string): Error {
  return new Error(
    `Claude Code's managed settings ${reason}, so there is no telling where text would go. Choose a local summaryBackend.`,
  );
}
