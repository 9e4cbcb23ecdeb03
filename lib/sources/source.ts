import type { Event } from "../events/event.ts";
import type { Query } from "./database.ts";

/** One file of a session, or its rows in a database. A session has several when its subagents have their own. */
export interface Transcript {
  /** For rows in a database, this is `DATABASE#KEY`, which is not a real file. */
  path: string;
  session: string;
  rows?: Rows;
  /** A sync tool has kept two versions of the file, which may diverge after some line. */
  isInConflict?: boolean;
  /** Why it cannot be read at present. */
  problem?: string;
}

/** A transcript in an agent's SQLite database. */
export interface Rows {
  database: string;
  /** The key by which the adapter finds these rows. */
  key: string;
  /** Changes whenever these rows do, and not when another transcript's do. Never empty. */
  stamp: string;
  /** Milliseconds since the epoch. */
  created: number;
  modified: number;
}

/**
 * The state that an adapter carries from one line of a file to the next. It is stored as JSON with the file's cursor.
 */
export type Memory = Record<string, unknown>;

/** What `doctor` finds missing from a session when its agent has changed the format. */
export type Gap = "events" | "prompts" | "replies" | "usage";

/** An adapter for one coding agent. */
export interface Source {
  agent: string;
  /** Raise it when the adapter learns to read what it used to skip. All its transcripts are then read again. */
  revision?: number;
  /** Where its transcripts are, or would be. */
  folders(): string[];
  /** The databases outside those folders that `watch` has to look at. They need not exist. */
  databases?(): string[];
  findAll(): Transcript[];
  /** The names that the user gave to sessions, if the agent keeps them outside the transcripts. */
  listNames?(): Map<string, string>;
  /** The content of a file that is compressed, or is rewritten instead of appended to. Undefined for any other file. */
  readWhole?(path: string): Buffer | undefined;
  /** Whether the file says that it begins with copies from another session. */
  isFork?(path: string): boolean;
  /** Whether the text of a transcript shows a reason for the gap other than a new format. */
  explainsGap?(gap: Gap, text: string): boolean;
  /** The events in one line of a transcript. A damaged or unknown line has none. */
  parseLine?(line: Buffer, transcript: Transcript, memory: Memory): Event[];
  /**
   * The events of a transcript that has `rows`. The adapter may save its progress in `memory`, and continue from there.
   */
  readRows?(query: Query, transcript: Transcript & { rows: Rows }, memory: Memory): Event[];
}
