import { join } from "node:path";
import { listFolder, readText } from "../system/files.ts";
import type { JournalRecord } from "./records.ts";

// Before the journal, each kind of decision had a text file of its own. Exports of format 1 still hold them.

const UNKNOWN = { time: 0, machine: "" };

const PARSERS = new Map<string, (lines: string[]) => JournalRecord[]>([
  ["forgotten.txt", parseForgotten],
  ["deleted-entries.txt", (lines) => lines.map(parseDeleted)],
  ["threaded.txt", (lines) => lines.map((key) => ({ kind: "threaded", ...UNKNOWN, keys: [key] }))],
  ["session-providers.txt", (lines) => lines.map(parseProvider)],
  ["repositories.txt", (lines) => lines.flatMap(parseRepository)],
]);

export function listLineFiles(folder: string): string[] {
  return listFolder(folder).filter((name) => PARSERS.has(name));
}

export function readLineFiles(folder: string): JournalRecord[] {
  return listLineFiles(folder).flatMap((name) => {
    const lines = (readText(join(folder, name)) ?? "").split("\n").map((line) => line.trim());
    return PARSERS.get(name)?.(lines.filter(Boolean)) ?? [];
  });
}

function parseForgotten(lines: string[]): JournalRecord[] {
  const valuesOf = (kind: string): string[] =>
    lines.map(splitFirstWord).flatMap(([word, rest]) => (word === kind ? [rest] : []));
  const forget: JournalRecord = {
    kind: "forget",
    ...UNKNOWN,
    sessions: valuesOf("session"),
    titles: valuesOf("title"),
    keys: valuesOf("key").map(Number).filter(Number.isFinite),
  };
  const before = Math.max(0, ...valuesOf("before").map(Number).filter(Boolean));
  const texts = valuesOf("text").map((value): JournalRecord => {
    const [length, salt, hint, digest = ""] = value.split(" ");
    const fingerprint = { length: Number(length) || 1, salt: Number(salt), hint: Number(hint), digest };
    return { kind: "forget-text", ...UNKNOWN, texts: [fingerprint] };
  });
  const cleared = valuesOf("entry")
    .map(splitFirstWord)
    .map(([time, key]): JournalRecord => {
      return { kind: "forget", ...UNKNOWN, time: Number(time), entries: [key], touched: [splitFirstWord(key)[1]] };
    });
  return [forget, { kind: "forget", ...UNKNOWN, before, isLocal: true }, ...texts, ...cleared];
}

function parseDeleted(line: string): JournalRecord {
  const key = line.replace(/ \(file\)$/, "");
  return { kind: key === line ? "deleted" : "missing", ...UNKNOWN, keys: [key] };
}

function parseProvider(line: string): JournalRecord {
  const [provider, session] = splitFirstWord(line);
  return { kind: "provider", ...UNKNOWN, session, provider };
}

/** People edited this file. A folder without a valid date counts from today. */
function parseRepository(line: string): JournalRecord[] {
  const [, date, folder] = line.match(/^([^\s/]*)\s*(\/.*)/) ?? [];
  return folder ? [{ kind: "repository", ...UNKNOWN, folder, since: Date.parse(`${date}T12:00`) || Date.now() }] : [];
}

function splitFirstWord(line: string): [string, string] {
  const [word = "", ...rest] = line.split(" ");
  return [word, rest.join(" ")];
}
