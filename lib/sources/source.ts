import type { Event } from "../events/event.ts";

/** One file of a session. A session has several when its subagents have their own. */
export interface Transcript {
  path: string;
  session: string;
}

/** What an adapter has to carry from one line of a file to the next. It is stored as JSON with the file's cursor. */
export type Memory = Record<string, unknown>;

/** An adapter for one coding agent. */
export interface Source {
  agent: string;
  /** Where its transcripts are, or would be. */
  folders(): string[];
  findAll(): Transcript[];
  /** The content of a file that is packed, or is replaced rather than added to. Undefined for any other. */
  readWhole?(path: string): Buffer | undefined;
  /** Whether the file says that it begins with copies from another session. */
  isFork?(path: string): boolean;
  /** The events in one line of a transcript. A damaged or unknown line has none. */
  parseLine(line: Buffer, transcript: Transcript, memory: Memory): Event[];
}
