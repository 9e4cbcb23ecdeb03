import { closeSync, readSync } from "node:fs";
import { parseJson } from "../system/json.ts";
import { openSync } from "../system/retrying-fs.ts";

/** A longer line is skipped. */
export const MAX_LINE_BYTES = 64 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 0x0a;

interface Line {
  /** Without its newline, and valid only until the next line is taken. */
  line: Buffer;
  /** The offset to resume from. */
  end: number;
}

/**
 * The lines of a file from a byte offset on. A last line without a newline may still be growing, so it is yielded only
 * if it is complete JSON. An overlong line is yielded as an empty one, so that the reader's offset moves past it.
 */
export function* readLines(path: string, offset: number): Generator<Line> {
  const file = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let lineStart = offset;
    let position = offset;
    for (;;) {
      const chunk = buffer.subarray(0, readSync(file, buffer, 0, CHUNK_BYTES, position));
      if (chunk.length === 0) break;
      for (let at = chunk.indexOf(NEWLINE); at !== -1; at = chunk.indexOf(NEWLINE, at + 1)) {
        const from = lineStart - position;
        const line = from >= 0 ? chunk.subarray(from, at) : readSpan(file, lineStart, position + at);
        lineStart = position + at + 1;
        yield { line, end: lineStart };
      }
      position += chunk.length;
    }
    const last = readSpan(file, lineStart, position);
    if (isCompleteJson(last)) yield { line: last, end: position };
  } finally {
    closeSync(file);
  }
}

/**
 * A line that crosses chunks is read again once its length is known, so nothing is buffered while looking for its end.
 */
function readSpan(file: number, start: number, end: number): Buffer {
  const span = Buffer.allocUnsafe(end - start > MAX_LINE_BYTES ? 0 : end - start);
  return span.subarray(0, readSync(file, span, 0, span.length, start));
}

/** Undefined if it is damaged. A crash can leave NULs before a record. */
export function parseJsonLine(line: Buffer): unknown {
  return parseJson(line.toString().replace(/^[\0\uFEFF]+/, ""));
}

function isCompleteJson(line: Buffer): boolean {
  return line.length > 0 && parseJsonLine(line) !== undefined;
}
