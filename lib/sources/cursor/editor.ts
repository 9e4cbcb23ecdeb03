import { statSync } from "node:fs";
import { dirname } from "node:path";
import { asFields, asList, asText, type Fields, parseJson } from "../../system/json.ts";
import { MINUTE } from "../../system/time.ts";
import { findInDatabase, type Query, readDatabase } from "../database.ts";
import type { Memory, Rows, Transcript } from "../source.ts";
import { isPrompt, readBubble, timeOfBubble } from "./bubbles.ts";
import type { Chat } from "./chat.ts";
import { findProjectFolder, guessProjectFolder } from "./project-folder.ts";
import { asMoment, asNested } from "./values.ts";
import { findFolderOfChat, pathOfUri, readWorkspaceFolder } from "./workspaces.ts";

// The editor calls a chat a composer, and a message a bubble. Both are JSON in one table of keys and values, which can
// take gigabytes. `;` follows `:`, so the keys with a prefix are a range of the index.

const CHAT_KEYS = "key > 'composerData:' AND key < 'composerData;'";
/** A chat's own row is written with every turn, so only the most recent chats can have messages newer than that row. */
const RECENT_CHATS = 10;

/** Detects changes without reading any value: a rewritten row gets another rowid, or at least another length. */
export function findEditorChats(database: string): Transcript[] {
  const transcripts = findInDatabase(database, (query) => {
    if (!hasTable(query, "cursorDiskKV")) return [];
    const modified = Math.floor(Math.max(...[database, `${database}-wal`].map(modifiedAt)));
    const sql = `SELECT substr(key, 14) AS chat, rowid || ':' || octet_length(value) AS stamp FROM cursorDiskKV
      WHERE ${CHAT_KEYS} AND typeof(value) != 'null' ORDER BY +rowid DESC`;
    return query(sql).map(({ chat, stamp }, index) => {
      const key = asText(chat);
      const bubbles = index < RECENT_CHATS ? stampBubbles(query, key) : "";
      return { key, session: key, stamp: `${stamp} ${bubbles}`, created: 0, modified };
    });
  });
  return transcripts.map(attachToParent);
}

export function readEditorChat(query: Query, { database, key, modified }: Rows, session: string, memory: Memory): Chat {
  if (listLineage(query, key).at(-1) !== session) throw new Error("Cursor was writing it. It is read next time.");
  const data = readChatRow(query, key);
  const bubbles = listHeaders(query, key, data).map((header) => loadBubble(query, key, header));
  const started = asMoment(data.createdAt) ?? modified;
  const cwd = bubbles.length > 0 ? findFolder(query, database, key, data, bubbles) : undefined;
  const noted = findNotedFolder(bubbles);
  const guessedCwd = !cwd && noted ? guessProjectFolder(noted) : undefined;
  const isOlder = (bubble: Fields): boolean => (timeOfBubble(bubble) ?? started) < started - MINUTE;
  if (bubbles[0] && isOlder(bubbles[0])) memory.isCopy ??= hasOriginal(query, started, bubbles[0]);
  const own = bubbles.slice(memory.isCopy ? bubbles.findLastIndex(isOlder) + 1 : 0);
  const model = asText(asFields(data.modelConfig).modelName);
  const steps = dropUnfinished(own, data).flatMap((bubble) => readBubble(bubble, cwd ?? guessedCwd, model));
  const updated = asMoment(data.lastUpdatedAt) ?? started;
  return {
    steps,
    cwd,
    guessedCwd,
    title: asText(data.name),
    started,
    updated,
    isPartial: bubbles.length === 0,
    showsRewinds: true,
  };
}

function stampBubbles(query: Query, chat: string): string {
  const sql = `SELECT max(rowid) || ':' || total(octet_length(value)) AS stamp FROM cursorDiskKV
    WHERE key > ? AND key < ?`;
  return asText(query(sql, `bubbleId:${chat}:`, `bubbleId:${chat};`)[0]?.stamp);
}

/** A subagent's chat belongs to its parent's session. That is looked up only if the chat turns out to have changed. */
function attachToParent({ rows, ...transcript }: Transcript): Transcript {
  if (!rows) return transcript;
  let session: string | undefined;
  return {
    path: transcript.path,
    rows,
    get session() {
      session ??= findRoot(rows);
      return session;
    },
  };
}

function findRoot({ database, key }: Rows): string {
  try {
    return readDatabase(database, (query) => listLineage(query, key).at(-1) ?? key);
  } catch {
    // The error is reported later, when reading the chat meets it again or finds that this was the wrong session.
    return key;
  }
}

/** The chat, its parent, and so on. */
function listLineage(query: Query, chat: string): string[] {
  const lineage = new Set([chat]);
  for (const each of lineage) {
    const parent = asText(asFields(readChatRow(query, each).subagentInfo).parentComposerId);
    if (parent) lineage.add(parent);
  }
  return [...lineage];
}

/** The newest versions list the messages in rows of their own. The oldest hold the messages themselves in the chat. */
function listHeaders(query: Query, chat: string, data: Fields): Fields[] {
  const sql = "SELECT CAST(value AS TEXT) AS value FROM cursorDiskKV WHERE key > ? AND key < ? ORDER BY key";
  const pages = query(sql, `composerConvHeaders:${chat}:`, `composerConvHeaders:${chat};`);
  const paged = pages.flatMap(({ value }) => asList(parseJson(asText(value))));
  const lists = [paged, asList(data.fullConversationHeadersOnly), asList(data.conversation)];
  return lists.find((list) => list.length > 0) ?? [];
}

function loadBubble(query: Query, chat: string, header: Fields): Fields {
  return { ...header, ...readRow(query, `bubbleId:${chat}:${asText(header.bubbleId)}`) };
}

/** Drops a reply that is still being written. It is read once it is complete. */
function dropUnfinished(bubbles: Fields[], { status, generatingBubbleIds }: Fields): Fields[] {
  const last = bubbles.at(-1);
  const isListed = Array.isArray(generatingBubbleIds) && generatingBubbleIds.includes(last?.bubbleId);
  const isWriting = status === "generating" || (isListed && status !== "aborted");
  return last && isWriting && !isPrompt(last) ? bubbles.slice(0, -1) : bubbles;
}

/** A duplicated chat begins with messages that are older than the chat, and that also begin an earlier chat. */
function hasOriginal(query: Query, started: number, first: Fields): boolean {
  return query(`SELECT substr(key, 14) AS chat FROM cursorDiskKV WHERE ${CHAT_KEYS}`).some((row) => {
    const chat = asText(row.chat);
    const data = readChatRow(query, chat);
    const [header] = (asMoment(data.createdAt) ?? started) < started ? listHeaders(query, chat, data) : [];
    const other = header && loadBubble(query, chat, header);
    return other !== undefined && other.text === first.text && timeOfBubble(other) === timeOfBubble(first);
  });
}

function findNotedFolder(bubbles: Fields[]): string | undefined {
  return bubbles.map(({ workspaceProjectDir }) => asText(workspaceProjectDir)).find(Boolean);
}

/** Each version of the editor notes the folder in another place. A subagent may have only its parent's. */
function findFolder(query: Query, database: string, chat: string, data: Fields, bubbles: Fields[]): string | undefined {
  const editor = dirname(dirname(database));
  const { uri, id } = asFields(data.workspaceIdentifier ?? readListedChat(query, chat).workspaceIdentifier);
  const noted = findNotedFolder(bubbles);
  const folder =
    pathOfUri(uri) ??
    readWorkspaceFolder(editor, asText(id)) ??
    bubbles.flatMap(({ workspaceUris }) => [workspaceUris].flat().map(pathOfUri)).find(Boolean) ??
    findFolderOfChat(editor, chat) ??
    (noted && /[\\/]\.cursor[\\/]projects[\\/]/.test(noted) ? findProjectFolder(noted, []) : noted);
  if (folder) return folder;
  const root = listLineage(query, chat).at(-1) ?? chat;
  const parent = readChatRow(query, root);
  if (root === chat || parent.subagentInfo) return undefined;
  const opening = listHeaders(query, root, parent).slice(0, 1);
  return findFolder(
    query,
    database,
    root,
    parent,
    opening.map((header) => loadBubble(query, root, header)),
  );
}

/** The chat's entry in the editor's list of all chats, which is a table or, before that, one value. */
function readListedChat(query: Query, chat: string): Fields {
  const [row] = hasTable(query, "composerHeaders")
    ? query("SELECT * FROM composerHeaders WHERE composerId = ?", chat)
    : [];
  if (row) return { workspaceIdentifier: { id: row.workspaceId }, ...asNested(row.value) };
  const sql = "SELECT CAST(value AS TEXT) AS value FROM ItemTable WHERE key = 'composer.composerHeaders'";
  const { allComposers } = asNested(hasTable(query, "ItemTable") ? query(sql)[0]?.value : undefined);
  return asList(allComposers).find(({ composerId }) => composerId === chat) ?? {};
}

function readChatRow(query: Query, chat: string): Fields {
  return readRow(query, `composerData:${chat}`);
}

function readRow(query: Query, key: string): Fields {
  return asNested(query("SELECT CAST(value AS TEXT) AS value FROM cursorDiskKV WHERE key = ?", key)[0]?.value);
}

function hasTable(query: Query, name: string): boolean {
  return query("SELECT 1 FROM sqlite_master WHERE name = ?", name).length > 0;
}

function modifiedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
