import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { locateWindowsProgram } from "./program-files.ts";

/** A place other than a JSON file where an organisation can put Claude Code's settings. */
export interface PolicySource {
  name: string;
  /** Its JSON, or undefined if there is none. */
  read(): string | undefined;
}

const PROFILES = "/Library/Managed Preferences";
const FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

export const POLICY_FOLDER = FOLDERS[process.platform] ?? "/etc/claude-code";

/** The sources that Claude Code prefers to the files in `POLICY_FOLDER`, and those that it falls back on. */
export function listPolicySources(): { preferred: PolicySource[]; fallback: PolicySource[] } {
  if (process.platform === "win32") return { preferred: [registryKey("HKLM")], fallback: [registryKey("HKCU")] };
  return { preferred: process.platform === "darwin" ? [userInfo().username, ""].map(profile) : [], fallback: [] };
}

/** The profile that device management installed for one user or, if `user` is empty, for the whole Mac. */
function profile(user: string): PolicySource {
  const name = join(PROFILES, user, "com.anthropic.claudecode.plist");
  const args = ["-convert", "json", "-o", "-", name];
  return { name, read: () => (existsSync(name) ? execFileSync("/usr/bin/plutil", args).toString() : undefined) };
}

function registryKey(hive: string): PolicySource {
  const name = `${hive}\\SOFTWARE\\Policies\\ClaudeCode`;
  return { name, read: () => readRegistryValue(name) };
}

function readRegistryValue(key: string): string | undefined {
  const args = ["query", key, "/v", "Settings"];
  const { error, stdout } = spawnSync(locateWindowsProgram("reg"), args, { encoding: "utf8", windowsHide: true });
  if (error) throw new Error(`${key} could not be read (${error.message}).`);
  return /^\s+Settings\s+REG_(?:EXPAND_)?SZ\s(.*)/ims.exec(stdout)?.[1]?.trim() || undefined;
}
