import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../system/files.ts";
import { asFields, isFields } from "../system/json.ts";
import { readJsonFile } from "../system/json-file.ts";
import { findLauncher, hasLostNode, isThisInstall } from "./find-launcher.ts";
import type { McpClient } from "./mcp-clients.ts";
import { SERVER_NAME } from "./mcp-server.ts";
import { readRecord, saveRecord } from "./record.ts";
import { addValue, editDraft, removeValue, requireWritable } from "./settings-file.ts";
import { addTable, parseToml, removeTable } from "./toml-edit.ts";

/**
 * A `stale` entry is ours, but names a Node that no longer exists. An `abandoned` one names an installation that no
 * longer exists. A `foreign` one is the user's own, or belongs to another installation.
 */
type Registration = "ours" | "stale" | "abandoned" | "foreign" | "none";

/** Part of the path of every installation's launcher. JSON and TOML write each backslash twice. */
const APP_FOLDER = /ccrecall[\\/]+app[\\/]+current/;

const JSON_FORMAT = { read: (file: string) => readJsonFile(file, "jsonc"), add: addValue, remove: removeValue };
const TOML_FORMAT = {
  read: (file: string) => parseToml(file, readText(file) ?? ""),
  add: addTable,
  remove: removeTable,
};

/** The agent's own file records the user's choice, so a server that they removed there is not added again. */
export function isRegisteredWith(client: McpClient): boolean {
  const file = findFile(client);
  // A file that does not mention ccrecall is not parsed, so its syntax errors are not reported.
  return APP_FOLDER.test(readText(file) ?? "") && ["ours", "stale"].includes(readRegistration(client, file));
}

export function registerWith(client: McpClient): void {
  const file = findFile(client);
  const registration = readRegistration(client, file);
  if (registration === "ours") return;
  if (registration === "foreign") throw new Error(`${file} already has another server named ${SERVER_NAME}.`);
  requireWritable(file);
  const { add, remove } = formatOf(file);
  const known = registration === "stale" ? readRecord().mcpClients[client.agent]?.empty : undefined;
  const empty = editDraft(file, known ?? {}, (draft) => {
    if (registration !== "none") remove(draft, [client.key, SERVER_NAME]);
    add(draft, [client.key, SERVER_NAME], client.server);
  });
  saveRecord({ mcpClients: { ...readRecord().mcpClients, [client.agent]: { file, empty: empty ?? {} } } });
}

export function unregisterFrom(client: McpClient): void {
  if (!isRegisteredWith(client)) return;
  const file = findFile(client);
  requireWritable(file);
  const { [client.agent]: own, ...others } = readRecord().mcpClients;
  editDraft(file, own?.empty ?? {}, (draft) => formatOf(file).remove(draft, [client.key, SERVER_NAME]));
  saveRecord({ mcpClients: others });
}

/**
 * The file that `install` wrote to is tried first, because the variable that pointed to it may not be set in this
 * shell.
 */
function findFile({ agent, folder, files }: McpClient): string {
  const usual = files.map((name) => join(folder, name));
  const known = [readRecord().mcpClients[agent]?.file ?? [], usual].flat();
  const withServer = known.find((file) => readText(file)?.includes(SERVER_NAME));
  return withServer ?? usual.find(existsSync) ?? join(folder, files[0]);
}

function readRegistration({ key }: McpClient, file: string): Registration {
  const settings = formatOf(file).read(file);
  const { [key]: servers = {} } = asFields(settings);
  if ((settings !== undefined && !isFields(settings)) || !isFields(servers))
    throw new Error(`${file} must hold an object, and so must its "${key}".`);
  if (servers[SERVER_NAME] === undefined) return "none";
  const launch = findLauncher(servers[SERVER_NAME]);
  if (!launch) return "foreign";
  if (isThisInstall(launch)) return hasLostNode(launch) ? "stale" : "ours";
  return existsSync(launch.launcher) ? "foreign" : "abandoned";
}

function formatOf(file: string): typeof JSON_FORMAT | typeof TOML_FORMAT {
  return file.endsWith(".toml") ? TOML_FORMAT : JSON_FORMAT;
}
