import { basename, dirname, join } from "node:path";
import type { Event } from "../../events/event.ts";
import { readText } from "../../system/files.ts";
import { asFields, asText, type Fields, parseJson } from "../../system/json.ts";
import { listAtDepth } from "../files.ts";
import type { Transcript } from "../source.ts";
import { readSession } from "./session.ts";
import { createdAt, findRootSession } from "./stored.ts";

// Before 1.2, OpenCode kept each session, message and part in a JSON file. It saved the session's file at every step.

/** The sessions that are not in `copied`. A file's parent session is read lazily, so unchanged files are not opened. */
export function findSessionFiles(folder: string, copied: Set<string | undefined>): Transcript[] {
  return listAtDepth(folder, 1)
    .filter((path) => path.endsWith(".json") && !copied.has(idOf(path)))
    .map((path) => ({
      path,
      get session() {
        return findRootSession(idOf(path), (id) => asText(readRecord(join(dirname(path), `${id}.json`)).parentID));
      },
    }));
}

/** A session's file with those of its messages and their parts, as one record. */
export function gatherSession(path: string): Buffer {
  const listRecords = (kind: string, owner: string): string[] =>
    listAtDepth(join(path, "../../..", kind, owner), 0)
      .filter((file) => file.endsWith(".json"))
      .sort();
  const messages = listRecords("message", idOf(path))
    .map((file) => ({ info: readRecord(file), parts: listRecords("part", idOf(file)).map(readRecord) }))
    .sort((a, b) => createdAt(a) - createdAt(b));
  const info = readRecord(path);
  return Buffer.from(JSON.stringify({ info, messages, subagent: !!info.parentID }));
}

export function parseSession(gathered: Buffer): Event[] {
  return readSession(JSON.parse(gathered.toString()));
}

function idOf(path: string): string {
  return basename(path, ".json");
}

function readRecord(path: string): Fields {
  return asFields(parseJson(readText(path) ?? ""));
}
