import type { Cursor } from "../../lib/archive/transcripts.ts";
import type { Event } from "../../lib/events/event.ts";
import { readLines } from "../../lib/sources/lines.ts";
import type { Memory, Rows } from "../../lib/sources/source.ts";
import { readRows, type SourcedTranscript, sourceOf } from "../../lib/sources/sources.ts";
import { readReformattedFile } from "../../lib/sources/whole-file.ts";
import { sum } from "../../lib/system/collections.ts";
import { messageOf } from "../../lib/system/errors.ts";
import { type Condensed, createCondenser, isDraft } from "./condense.ts";
import { checksumOf, type UnreadFile } from "./unread.ts";

// A long transcript is cut into chunks at these limits.
const CHUNK_BYTES = 24 * 2 ** 20;
const CHUNK_EVENTS = 3000;
/** In characters to be stored. It bounds the memory in use and the time for which the write lock is held. */
const BATCH_SIZE = 8_000_000;
/** What an event counts for besides its text. */
const ROW_SIZE = 150;

/** The events of a stretch of one transcript, and the cursor at its end. */
export interface Chunk {
  transcript: SourcedTranscript;
  events: Condensed[];
  cursor: Cursor;
}

/** What is stored in one transaction. */
export interface Batch<Chunks = Iterable<Chunk>> {
  chunks: Chunks;
  bytes: number;
  problems: { path: string; message: string }[];
}

/** Each chunk waits for the rest of its batch as `pack` leaves it. */
export function* readBatches<Packed>(files: UnreadFile[], pack: (chunk: Chunk) => Packed): Generator<Batch<Packed[]>> {
  let batch: Batch<Packed[]> = { chunks: [], bytes: 0, problems: [] };
  let size = 0;
  for (const file of files) {
    let position = file.offset;
    try {
      const { rows } = file.transcript;
      for (const chunk of rows ? [readRowsAsChunk(file, rows)] : readChunks(file)) {
        batch.chunks.push(pack(chunk));
        batch.bytes += chunk.cursor.offset - position;
        position = chunk.cursor.offset;
        size += sum(chunk.events, sizeOf);
        if (size < BATCH_SIZE) continue;
        yield batch;
        [batch, size] = [{ chunks: [], bytes: 0, problems: [] }, 0];
      }
    } catch (error) {
      batch.problems.push({ path: file.transcript.path, message: messageOf(error) });
    }
  }
  if (batch.chunks.length + batch.problems.length > 0) yield batch;
}

function sizeOf(event: Condensed): number {
  return ROW_SIZE + ("text" in event ? event.text.length : 0) + (isDraft(event) ? (event.output?.length ?? 0) : 0);
}

/** The time of a transcript's first event; infinite if it has none. A problem with it is reported when it is read. */
export function findFirstTime({ transcript }: UnreadFile): number {
  try {
    for (const event of readEvents(transcript)) if ("id" in event) return event.time;
  } catch {}
  return Number.POSITIVE_INFINITY;
}

function* readEvents(transcript: SourcedTranscript): Generator<Event> {
  const { path, rows } = transcript;
  if (rows) return yield* readRows(transcript, rows, null).events;
  const source = sourceOf(transcript);
  const whole = source.readWhole?.(path);
  const memory: Memory = {};
  for (const { line } of whole ? splitWhole(path, whole, 0) : readLines(path, 0))
    yield* source.parseLine?.(line, transcript, memory) ?? [];
}

function readRowsAsChunk({ transcript, stamp, state }: UnreadFile, rows: Rows): Chunk {
  const { events, memory } = readRows(transcript, rows, state);
  const condenser = createCondenser();
  for (const event of events) condenser.add(event);
  const cursor = { path: transcript.path, offset: 0, stamp, checksum: 0, state: stateOf(memory) };
  return { transcript, events: condenser.take(), cursor };
}

function stateOf(memory: Memory): string | null {
  return Object.keys(memory).length > 0 ? JSON.stringify(memory) : null;
}

function* readChunks({ transcript, offset, size, stamp, state }: UnreadFile): Generator<Chunk> {
  const { path } = transcript;
  const source = sourceOf(transcript);
  const condenser = createCondenser();
  let memory: Memory = JSON.parse(state ?? "{}");
  let [start, position, events] = [offset, offset, 0];
  const chunk = (stamp: string): Chunk => {
    const cursor = {
      path,
      offset: position,
      stamp,
      checksum: checksumOf(path, position),
      state: stateOf(memory),
    };
    return { transcript, events: condenser.take(), cursor };
  };
  const parse = (line: Buffer): void => {
    for (const event of source.parseLine?.(line, transcript, memory) ?? []) {
      condenser.add(event);
      events++;
    }
  };
  try {
    const whole = source.readWhole?.(path);
    if (whole) memory = {};
    for (const { line, end } of whole ? splitWhole(path, whole, size) : readLines(path, offset)) {
      parse(line);
      position = end;
      if (position - start < CHUNK_BYTES && events < CHUNK_EVENTS) continue;
      yield chunk("");
      [start, events] = [position, 0];
    }
    if (start === 0 && events === 0) {
      // Until a file has yielded an event, it is read from its start whenever it changes.
      [position, memory] = [0, {}];
      readReformattedFile(path, whole).forEach(parse);
      memory = {};
    }
  } catch (error) {
    // What the system refuses may work next time. A file that is too large or damaged stays so until it changes.
    if (!(error as NodeJS.ErrnoException).syscall) yield chunk(stamp);
    throw error;
  }
  yield chunk(stamp);
}

/** Such a file has no offsets to resume from. A JSON file is one record, however many lines it takes. */
function splitWhole(path: string, content: Buffer, size: number): { line: Buffer; end: number }[] {
  const lines = path.endsWith(".json")
    ? [content]
    : content
        .toString()
        .split("\n")
        .map((line) => Buffer.from(line));
  return lines.map((line, index) => ({ line, end: index === lines.length - 1 ? size : 0 }));
}
