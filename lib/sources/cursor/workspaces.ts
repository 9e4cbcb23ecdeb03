import { join } from "node:path";
import { unescape as decodePercent } from "node:querystring";
import { remember } from "../../system/collections.ts";
import { messageOf } from "../../system/errors.ts";
import { listFolder, readText } from "../../system/files.ts";
import { asFields, asList, asText } from "../../system/json.ts";
import { readDatabase, stampOfDatabase } from "../database.ts";
import { listEditorFolders } from "./folders.ts";
import { asNested } from "./values.ts";

const chatsByDatabase = new Map<string, { stamp: string; chats: string[] }>();

/** The editor writes a URI as text or as an object. For a remote URI, this returns the path on the other machine. */
export function pathOfUri(uri: unknown): string | undefined {
  const { fsPath, path, external } = asFields(uri);
  const encoded = asText(external ?? uri).replace(/^[\w+-]+:\/\/[^/]*/, "");
  return (asText(fsPath) || asText(path) || decodePercent(encoded)).replace(/^\/(?=[a-z]:)/i, "") || undefined;
}

export function readWorkspaceFolder(editor: string, workspace: string): string | undefined {
  return pathOfUri(asNested(readText(join(editor, "workspaceStorage", workspace, "workspace.json"))).folder);
}

/** In older versions, only a workspace's own database lists the chats that belong to it. */
export function findFolderOfChat(editor: string, chat: string): string | undefined {
  const owner = listWorkspaces(editor).find((workspace) =>
    listChats(join(editor, "workspaceStorage", workspace, "state.vscdb")).includes(chat),
  );
  return owner && readWorkspaceFolder(editor, owner);
}

/** The folders that the editor has had open. */
export function listOpenedFolders(): string[] {
  return listEditorFolders().flatMap((editor) =>
    listWorkspaces(editor).flatMap((workspace) => readWorkspaceFolder(editor, workspace) ?? []),
  );
}

function listWorkspaces(editor: string): string[] {
  return listFolder(join(editor, "workspaceStorage")).filter((name) => !name.includes("."));
}

function listChats(database: string): string[] {
  const stamp = stampOfDatabase(database);
  if (chatsByDatabase.get(database)?.stamp !== stamp) chatsByDatabase.delete(database);
  return remember(chatsByDatabase, database, () => ({ stamp, chats: readChats(database) })).chats;
}

function readChats(database: string): string[] {
  const sql = "SELECT CAST(value AS TEXT) AS value FROM ItemTable WHERE key = 'composer.composerData'";
  try {
    const { allComposers, selectedComposerIds } = asNested(readDatabase(database, (query) => query(sql)[0]?.value));
    return [...asList(allComposers).map(({ composerId }) => composerId), selectedComposerIds].flat().map(asText);
  } catch (error) {
    // A chat without its folder could escape an exclusion, so a locked database makes the chat wait. A missing or
    // damaged one is skipped, so that the chats of other workspaces are still read.
    if (messageOf(error).includes("locked")) throw error;
    return [];
  }
}
