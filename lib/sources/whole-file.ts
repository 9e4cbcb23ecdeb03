import { statSync } from "node:fs";
import { Decompress } from "fzstd";
import { isFields } from "../system/json.ts";
import { readFileSync } from "../system/retrying-fs.ts";
import { parseJsonLine, readLines } from "./lines.ts";
import { salvageRecords } from "./salvage.ts";

/** A transcript that cannot be read line by line is held in memory, so its unpacked size is limited. */
const MAX_WHOLE_BYTES = 64 * 2 ** 20;

export function readWholeFile(path: string): Buffer {
  checkSize(statSync(path).size);
  return readFileSync(path);
}

/** Stops as soon as it has unpacked too much. */
export function readPackedFile(path: string): Buffer {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const unpacker = new Decompress((piece) => {
    size += piece.length;
    checkSize(size, " Unpack it with `zstd -d`, and it is read whatever its size.");
    pieces.push(piece);
  });
  unpacker.push(readWholeFile(path), true);
  return Buffer.concat(pieces);
}

/**
 * Reads a file that another tool has saved in UTF-16, with other line ends, indented, or as a JSON array, and returns
 * each record as one line. Returns none if the file is ordinary JSON lines, or its first line is still being written.
 */
export function readReformattedFile(path: string, content?: Buffer): Buffer[] {
  const [first] = readLines(path, 0);
  if (first && isFields(parseJsonLine(first.line))) return [];
  const bytes = content ?? readWholeFile(path);
  const encoding = bytes[0] === 0xfe ? "utf-16be" : bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  if (/^\s*(?:\{[^\r\n]*)?$/.test(text)) return [];
  const records = salvageRecords(text);
  if (records.length > 0) return records.map((record) => Buffer.from(JSON.stringify(record)));
  const found = /[\0\uFFFD]/.test(text) ? "compressed or other binary data" : "text with no whole JSON record";
  throw new Error(`It holds ${found}, not JSON lines, and was skipped.`);
}

function checkSize(bytes: number, advice = ""): void {
  if (bytes > MAX_WHOLE_BYTES)
    throw new Error(`It holds more than ${MAX_WHOLE_BYTES / 2 ** 20} MB, and was skipped.${advice}`);
}
