import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { stampOf } from "../../system/files.ts";
import { listAtDepth, parseRecord } from "../files.ts";
import type { Source, Transcript } from "../source.ts";
import { type Chat, completeChat, toEvents } from "./chat.ts";
import { findStores, readStore } from "./cli-store.ts";
import { findEditorChats, readEditorChat } from "./editor.ts";
import { listAgentFolders, listEditorFolders } from "./folders.ts";
import { readTranscriptFile, toChat } from "./transcript-file.ts";

/** A chat in a database, and the transcript file that Cursor keeps of the same chat. */
type Held = Transcript & { file?: string };

export const cursor: Source = {
  agent: "cursor",
  folders: () => [...listAgentFolders("projects"), ...listAgentFolders("chats")],
  databases: listEditorDatabases,
  findAll,
  // Most versions record no tokens.
  explainsGap: (gap) => gap === "usage",
  readWhole: (path) => Buffer.from(JSON.stringify(readTranscriptFile(path))),
  parseLine: (line, { path, session }) => toEvents(toChat(path, parseRecord(line)), session, chatOf(path) !== session),
  readRows(query, transcript, memory) {
    const { rows, session, file } = transcript as typeof transcript & Held;
    const chat = rows.database.endsWith(".vscdb")
      ? readEditorChat(query, rows, session, memory)
      : readStore(query, rows);
    return toEvents(file ? completeChat(chat, () => readChatInFile(file)) : chat, session, rows.key !== session);
  },
};

function listEditorDatabases(): string[] {
  return listEditorFolders().map((folder) => join(folder, "globalStorage/state.vscdb"));
}

/**
 * Finds each chat once, in the store that has the most detail. A transcript file has no results of calls, and no title.
 */
function findAll(): Transcript[] {
  const files = new Map(findTranscriptFiles().map((file) => [chatOf(file.path), file]));
  const chats = new Map<string, Held>(files);
  const stores = findStores((chat) => files.get(chat)?.session ?? chat);
  for (const held of [...stores, ...listEditorDatabases().flatMap(findEditorChats)]) {
    const chat = held.rows?.key ?? held.path;
    const file = files.get(chat)?.path;
    if (held.rows && file) held.rows.stamp += ` ${stampOf(file)}`;
    chats.set(chat, Object.assign(held, { file }));
  }
  return [...chats.values()];
}

/**
 * If a chat has two files, the later one in this list is used. JSON lines are preferred to text, and then the larger
 * file.
 */
function findTranscriptFiles(): Transcript[] {
  const isTranscript = (path: string): boolean => /^[^.\s]+\.(?:jsonl|txt)$/.test(basename(path));
  const projects = listAgentFolders("projects").flatMap((folder) => listAtDepth(folder, 0));
  const entries = projects.flatMap((project) => listAtDepth(join(project, "agent-transcripts"), 0));
  const paths = entries
    .flatMap((path) =>
      isTranscript(path) ? path : [...listAtDepth(path, 0), ...listAtDepth(join(path, "subagents"), 0)],
    )
    .filter(isTranscript);
  return paths
    .map((path) => ({ path, isJson: path.endsWith(".jsonl"), size: statSync(path, { throwIfNoEntry: false })?.size }))
    .sort((a, b) => Number(a.isJson) - Number(b.isJson) || (a.size ?? 0) - (b.size ?? 0))
    .map(({ path }) => ({
      path,
      session: basename(dirname(path)) === "subagents" ? basename(dirname(dirname(path))) : chatOf(path),
    }));
}

function readChatInFile(path: string): Chat {
  return toChat(path, readTranscriptFile(path));
}

function chatOf(path: string): string {
  return basename(path).replace(/\.\w+$/, "");
}
