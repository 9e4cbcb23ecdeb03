import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readText, unlessMissing } from "../../system/files.ts";
import { asFields, asText, type Fields, parseJson } from "../../system/json.ts";
import { type Query, stampOfDatabase } from "../database.ts";
import { listAtDepth } from "../files.ts";
import type { Rows, Transcript } from "../source.ts";
import type { Chat } from "./chat.ts";
import { listAgentFolders } from "./folders.ts";
import { findWorkspacePath, isSummary, readMessages } from "./messages.ts";
import { asMoment, asNested } from "./values.ts";

/** In protobuf: field 1, 32 bytes long. */
const CHILD_PREFIX = Buffer.from([0x0a, 0x20]);
const CHILD_BYTES = CHILD_PREFIX.length + 32;

/** Each chat has a database of its own, which is opened only once it has changed. */
export function findStores(sessionOf: (chat: string) => string): Transcript[] {
  const folders = listAgentFolders("chats").flatMap((folder) => listAtDepth(folder, 1));
  return folders.flatMap((folder) => {
    const [database, key] = [join(folder, "store.db"), basename(folder)];
    const stats = unlessMissing(() => statSync(database));
    if (!stats?.size) return [];
    const logged = statSync(`${database}-wal`, { throwIfNoEntry: false });
    const modified = Math.floor(Math.max(stats.mtimeMs, logged?.size ? logged.mtimeMs : 0));
    const created = Math.floor(Math.min(stats.birthtimeMs || modified, modified));
    const rows = { database, key, stamp: stampOfDatabase(database), created, modified };
    return [{ path: `${database}#${key}`, session: sessionOf(key), rows }];
  });
}

/** The store is a table of blobs named by their hashes. The latest root lists the messages in order. */
export function readStore(query: Query, { database, created, modified }: Rows): Chat {
  const [row] = query("SELECT CAST(value AS TEXT) AS value FROM meta WHERE key = '0'");
  const meta = asNested(Buffer.from(asText(row?.value), "hex").toString());
  const readBlob = (id: string): Buffer => {
    const [blob] = query("SELECT CAST(data AS BLOB) AS data FROM blobs WHERE id = ?", id);
    return Buffer.from(blob?.data instanceof Uint8Array ? blob.data : []);
  };
  const children = listChildren(readBlob(asText(meta.latestRootBlobId)));
  const messages = children.map((id): Fields => asFields(parseJson(readBlob(id).toString())));
  const beside = asNested(readText(join(dirname(database), "meta.json")));
  const cwd = asText(beside.cwd) || findWorkspacePath(messages);
  const steps = readMessages(messages, cwd);
  const title = asText(beside.title) || asText(meta.name);
  return {
    steps,
    cwd,
    title: title === "New Agent" ? undefined : title,
    started: asMoment(meta.createdAt) ?? created,
    updated: asMoment(beside.updatedAtMs) ?? modified,
    isPartial: steps.length === 0 || messages.some(isSummary),
  };
}

/** Protobuf writes fields in the order of their numbers, so the list of messages is at the start of the root. */
function listChildren(root: Buffer): string[] {
  const ids: string[] = [];
  for (let at = 0; root.subarray(at, at + CHILD_PREFIX.length).equals(CHILD_PREFIX); at += CHILD_BYTES)
    ids.push(root.toString("hex", at + CHILD_PREFIX.length, at + CHILD_BYTES));
  return ids;
}
