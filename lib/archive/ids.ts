// An event's or a note's id is its session's id followed by its position there, so a session's rows lie together.
// A passage's id adds who spoke and how much. Ranking then needs nothing but the ids that the index returns.
//
//   session (23 bits) | position (22) | field (4) | length class (4)

export const POSITIONS = 2 ** 22;
/** The field and the length class together are a passage's traits. */
export const TRAIT_BITS = 8;
export const TRAITS = 2 ** TRAIT_BITS;
export const PASSAGES_PER_SESSION = POSITIONS * TRAITS;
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

/** The traits of a note's passages are this or higher. */
export const FIRST_NOTE_TRAITS = FIELDS.indexOf("summary") * 16;

const LENGTHS = Array.from({ length: 16 }, (_, lengthClass) => Math.round(2 ** (lengthClass / 1.5)));

export function rowId(session: number, position: number): number {
  return session * POSITIONS + position;
}

export function sessionOfRow(row: number): number {
  return Math.floor(row / POSITIONS);
}

export function positionOfRow(row: number): number {
  return row % POSITIONS;
}

/** `sessionOfRow` as SQL. */
export function sqlSessionOf(row: string): string {
  return `(${row} / ${POSITIONS})`;
}

/** SQL for the first possible id of a session's rows. */
export function sqlFirstRowOf(session: string): string {
  return `(${session} * ${POSITIONS})`;
}

/** An SQL condition that a row belongs to a session. It is a range, so that SQLite can use the primary key. */
export function sqlInSession(row: string, session: string): string {
  return `${row} BETWEEN ${sqlFirstRowOf(session)} AND ${sqlFirstRowOf(session)} + ${POSITIONS - 1}`;
}

/** The first and last possible id of a session's rows. */
export function rowsOfSession(session: number): [number, number] {
  return [rowId(session, 0), rowId(session + 1, -1)];
}

export function passageId(row: number, field: Field, termCount: number): number {
  const lengthClass = Math.min(15, Math.round(1.5 * Math.log2(termCount)));
  return row * TRAITS + FIELDS.indexOf(field) * 16 + lengthClass;
}

export function rowOfPassage(passage: number): number {
  return Math.floor(passage / TRAITS);
}

export function fieldOfPassage(passage: number): Field {
  return FIELDS[(passage >> 4) & 15] as Field;
}

/** Roughly how many distinct terms the passage has. */
export function lengthOfPassage(passage: number): number {
  return LENGTHS[passage & 15] as number;
}

/** The first and last possible id of the passages of a range of rows. */
export function passagesOfRows([first, last]: [number, number]): [number, number] {
  return [first * TRAITS, (last + 1) * TRAITS - 1];
}

export function isNotePassage(passage: number): boolean {
  return (passage & (TRAITS - 1)) >= FIRST_NOTE_TRAITS;
}
