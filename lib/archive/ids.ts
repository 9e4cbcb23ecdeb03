// An event's or a note's id is its session's id followed by its position there, so a session's rows lie together.
// A passage's id adds who spoke and how much. Ranking then needs nothing but the ids that the index returns.
//
//   session (23 bits) | position (22) | field (4) | length class (4)

export const POSITIONS = 2 ** 22;
export const PASSAGES_PER_SESSION = POSITIONS * 256;
/** Stands in for the session of a note that has none. */
export const NO_SESSION = 0;

/** The order is stored. The first six are parts of events, the last four parts of notes. */
export const FIELDS = [
  "prompt",
  "reply",
  "tool",
  "output",
  "subagent",
  "recall",
  "title",
  "summary",
  "details",
  "tags",
  "note",
] as const;

export type Field = (typeof FIELDS)[number];

const LENGTHS = Array.from({ length: 16 }, (_, lengthClass) => Math.round(2 ** (lengthClass / 1.5)));

export function rowId(session: number, position: number): number {
  return session * POSITIONS + position;
}

export function sessionOfRow(row: number): number {
  return Math.floor(row / POSITIONS);
}

/** The first and last possible id of a session's rows. */
export function rowsOfSession(session: number): [number, number] {
  return [rowId(session, 0), rowId(session + 1, -1)];
}

export function passageId(row: number, field: Field, termCount: number): number {
  const lengthClass = Math.min(15, Math.round(1.5 * Math.log2(termCount)));
  return row * 256 + FIELDS.indexOf(field) * 16 + lengthClass;
}

export function rowOfPassage(passage: number): number {
  return Math.floor(passage / 256);
}

export function fieldOfPassage(passage: number): Field {
  return FIELDS[(passage & 255) >> 4] as Field;
}

/** Roughly how many distinct terms the passage has. */
export function lengthOfPassage(passage: number): number {
  return LENGTHS[passage & 15] as number;
}

/** The first and last possible id of the passages of a range of rows. */
export function passagesOfRows([first, last]: [number, number]): [number, number] {
  return [first * 256, last * 256 + 255];
}

export function isNotePassage(passage: number): boolean {
  return FIELDS.indexOf(fieldOfPassage(passage)) >= FIELDS.indexOf("summary");
}
