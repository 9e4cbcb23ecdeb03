import type { Event, EventMeta, TimedEvent } from "../../events/event.ts";
import { normalizeRemote } from "../../projects/checkout.ts";
import { asCount, asFields, asText, asTime, type Fields } from "../../system/json.ts";
import { parseRecord } from "../files.ts";
import type { Memory, Transcript } from "../source.ts";
import { expectReplay, findOriginal, followCopies, settleLastPrompt } from "./copies.ts";
import { parseRolloutName } from "./names.ts";
import { type Piece, readPieces } from "./pieces.ts";
import { readRollback, rememberTurns } from "./rollback.ts";

/** Codex starts these threads for itself: to review an approval, to compact, and to tidy its memory. */
const HOUSEKEEPING = ["guardian", "guardian_review", "compact", "memory_consolidation"];
/** An import ends with this reply, and with a count of tokens that no request used. */
const IMPORT_NOTICE = "<EXTERNAL SESSION IMPORTED>";

export function parseLine(line: Buffer, { path, isInConflict }: Transcript, memory: Memory): Event[] {
  const record = parseRecord(line);
  const payload = asFields(record.payload);
  const time = asTime(record.timestamp);
  if (!time || (record.ordinal !== undefined && asCount(record.ordinal) < asCount(memory.start))) return [];
  if (record.type === "session_meta" && memory.cwd === undefined) rememberHeader(payload, time, memory);
  followCopies(record.type, payload, time, memory);
  if (record.type === "turn_context")
    Object.assign(memory, { cwd: asText(payload.cwd) || memory.cwd, model: payload.model });

  const file = parseRolloutName(path)?.rollout ?? path;
  const copyOf = findOriginal(memory);
  const isImported = copyOf !== undefined && copyOf.session === undefined;
  const where = {
    // The records of an imported turn carry the time of the import.
    time: (isImported && copyOf.started) || time,
    copyOf,
    idMayRecur: isInConflict,
    cwd: asText(memory.cwd) || undefined,
    branch: asText(memory.branch) || undefined,
    subagent: memory.subagent === true,
    headless: memory.headless === true,
  };
  const events = readPieces(record.type, payload, memory)
    .flatMap((piece) => {
      const isOfImport = isImported && (piece.kind === "usage" || piece.text === IMPORT_NOTICE);
      const isNotWork = isOfImport || (memory.isHousekeeping === true && piece.kind !== "usage");
      return identifyPiece(piece, file, { ...where, isNotWork }, memory);
    })
    .flatMap((event) => settleLastPrompt(event, memory));
  if (payload.type === "thread_rolled_back" && !copyOf) return readRollback(payload, time, memory);
  rememberTurns(events, memory);
  // The remote is reported after a prompt, because it belongs to a place, and only an event sets the session's place.
  const url = events.some(({ kind }) => kind === "prompt") && asText(memory.remote);
  return url ? [...events, { kind: "remote", url }] : events;
}

/**
 * Codex has no stable ids, and rewrites old files in its new format. So an event's id is its number among the file's
 * events of the same kind.
 */
function identifyPiece(piece: Piece, file: string, where: Omit<EventMeta, "id">, memory: Memory): TimedEvent[] {
  // The calls that await a result, as pairs of Codex's id and ours. A patch counts as one call for each of its files.
  memory.awaited ??= [];
  const awaited = memory.awaited as [string, string][];
  if (piece.kind === "result") {
    memory.awaited = awaited.filter(([callId]) => callId !== piece.call);
    return awaited.filter(([callId]) => callId === piece.call).map(([, id]) => ({ ...where, ...piece, id, call: id }));
  }
  memory[piece.kind] = asCount(memory[piece.kind]) + 1;
  const id = `${file} ${piece.kind} ${memory[piece.kind]}`;
  if (piece.kind !== "tool") return [{ ...where, ...piece, id }];
  const { callId, result, ...call } = piece;
  if (callId) awaited.push([callId, id]);
  return [{ ...where, ...call, id }, ...(result ? [{ ...where, ...result, id, call: id }] : [])];
}

function rememberHeader(header: Fields, time: number, memory: Memory): void {
  const git = asFields(header.git);
  const { subagent, internal } = asFields(header.source);
  const roles = [subagent, asFields(subagent).other, internal, header.thread_source];
  expectReplay(header, time, memory);
  Object.assign(memory, {
    cwd: asText(header.cwd),
    branch: git.branch,
    remote: normalizeRemote(asText(git.repository_url)),
    headless: header.source === "exec",
    subagent: subagent !== undefined || header.thread_source === "subagent",
    isHousekeeping: roles.some((role) => HOUSEKEEPING.includes(asText(role))),
    start: header.subagent_history_start_ordinal,
    hasItems: header.history_mode === "paginated",
    provider: asText(header.model_provider),
  });
}
