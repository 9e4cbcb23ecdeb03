import type { Event } from "./event.ts";

/** One file of a session. A session has several when its subagents have their own. */
export interface Transcript {
  path: string;
  session: string;
}

/** An adapter for one coding agent. */
export interface Source {
  agent: string;
  /** Every transcript on this machine. */
  findAll(): Transcript[];
  /** The files of the session that a hook named, the main one first. They need not exist yet. */
  findSession(path: string): Transcript[];
  /** The events in one line of a transcript. A damaged or unknown line has none. */
  parseLine(line: Buffer, transcript: Transcript): Event[];
}
