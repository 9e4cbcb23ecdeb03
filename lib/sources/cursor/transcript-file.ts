import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { listAncestors } from "../../system/folders.ts";
import { asList, type Fields } from "../../system/json.ts";
import { parseRecord } from "../files.ts";
import { readWholeFile } from "../whole-file.ts";
import type { Chat } from "./chat.ts";
import { findWorkspacePath, readMessages } from "./messages.ts";
import { findProjectFolder, guessProjectFolder } from "./project-folder.ts";

/** A marker's line, and the indented or empty lines under it. */
const BLOCK = /^\[(Thinking|Tool call|Tool result)\] ?(.*)((?:\n(?:[ \t].*|(?=\n)))*)/m;

/** Reads the whole file as one record, because Cursor rewrites it after a rewind, and its lines have no ids. */
export function readTranscriptFile(path: string): Fields {
  const text = readWholeFile(path).toString().replaceAll("\r\n", "\n");
  const isJson = /^\s*\{/.test(text);
  return { messages: isJson ? text.split("\n").map((line) => parseRecord(Buffer.from(line))) : parseText(text) };
}

export function toChat(path: string, record: Fields): Chat {
  const messages = asList(record.messages);
  const project = dirname(listAncestors(path).find((folder) => basename(folder) === "agent-transcripts") ?? path);
  const touched = readMessages(messages, undefined).flatMap(
    ({ event }) => (event?.kind === "tool" && event.path) || [],
  );
  const cwd = findWorkspacePath(messages) ?? findProjectFolder(project, touched);
  const guessedCwd = cwd ? undefined : guessProjectFolder(project);
  const { birthtimeMs, mtimeMs } = statSync(path);
  const started = Math.floor(Math.min(birthtimeMs || mtimeMs, mtimeMs));
  return { steps: readMessages(messages, cwd ?? guessedCwd), cwd, guessedCwd, started, updated: Math.floor(mtimeMs) };
}

/** Early transcripts are text, with a line `user:` or `assistant:` before each message. */
function parseText(text: string): Fields[] {
  return text.split(/^(?=(?:user|assistant|A):[ \t]*$)/m).flatMap((message): Fields[] => {
    const [, role, body = ""] = message.match(/^(user|assistant|A):[ \t]*\n([\s\S]*)/) ?? [];
    if (!role) return [];
    return [role === "user" ? { role, content: body } : { role: "assistant", content: parseReply(body) }];
  });
}

function parseReply(body: string): Fields[] {
  // With the pattern's three groups, the pieces come in fours.
  const pieces = body.split(BLOCK);
  return pieces.flatMap((piece, index): Fields[] => {
    if (index % 4 === 0) return [{ type: "text", text: piece }];
    if (index % 4 !== 1 || piece !== "Tool call") return [];
    const fields = [...(pieces[index + 2] ?? "").matchAll(/^ +(\w+)(?:: |=)(.*)$/gm)];
    const input = Object.fromEntries(fields.reverse().map(([, name, value]) => [name, value]));
    return [{ type: "tool_use", name: pieces[index + 1]?.trim(), input }];
  });
}
