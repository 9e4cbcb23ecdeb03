import { lock } from "proper-lockfile";
import * as z from "zod/mini";
import { readJsonFile } from "../system/json-file.ts";
import { places } from "../system/places.ts";
import { installedCommand } from "../system/platform/launcher.ts";
import { findLauncher, hasLostNode, isThisInstall } from "./find-launcher.ts";
import { addValue, editSettings, removeValue, requireWritable } from "./settings-file.ts";

/**
 * `foreign` means that another server has our name. `moved` means that the server is ours, but its path belongs to
 * another folder or machine, or names a Node that no longer exists.
 */
type Registration = "ours" | "moved" | "foreign" | "none";

export const NAME_IS_TAKEN = `another server is named ccrecall in ${places.claudeState}, and was left alone`;

export const SERVER_NAME = "ccrecall";

const SERVER_PATH = ["mcpServers", SERVER_NAME];
const LOCK_RETRIES = { retries: 8, minTimeout: 50 };
const stateSchema = z.object({ mcpServers: z.optional(z.object({ ccrecall: z.optional(z.unknown()) })) });

/** Adds our server to Claude Code's user scope, or removes it. The rest of the file is not changed. */
export async function setMcpServer(isWanted: boolean): Promise<void> {
  if (["foreign", isWanted ? "ours" : "none"].includes(readRegistration())) return;
  requireWritable(places.claudeState);
  // Running Claude Code sessions also rewrite this file, and take the same lock.
  const unlock = await lock(places.claudeState, { realpath: false, retries: LOCK_RETRIES });
  try {
    editSettings(places.claudeState, "emptyState", (draft) => {
      if (readRegistration() !== "none") removeValue(draft, SERVER_PATH);
      if (isWanted) addValue(draft, SERVER_PATH, { type: "stdio", ...installedCommand("mcp") });
      else draft.empty = {};
    });
  } finally {
    await unlock();
  }
}

export function readRegistration(): Registration {
  const state = stateSchema.safeParse(readJsonFile(places.claudeState) ?? {});
  if (!state.success) throw new Error(`${places.claudeState} must hold a JSON object, and so must its "mcpServers".`);
  const server = state.data.mcpServers?.ccrecall;
  if (server === undefined) return "none";
  const launch = findLauncher(server);
  if (launch?.args.join(" ") !== "mcp") return "foreign";
  return isThisInstall(launch) && !hasLostNode(launch) ? "ours" : "moved";
}
