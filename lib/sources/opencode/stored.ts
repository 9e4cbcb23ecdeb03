import { asCount, asFields, type Fields } from "../../system/json.ts";

/** A session as both the database and the older JSON files have it. */
export interface StoredSession {
  info: Fields;
  messages: StoredMessage[];
  subagent: boolean;
}

export interface StoredMessage {
  info: Fields;
  parts: Fields[];
}

/** The user's own session that this one descends from, through any number of subagents. */
export function findRootSession(id: string, parentOf: (id: string) => string | undefined): string {
  const lineage = [id];
  for (let parent = parentOf(id); parent && !lineage.includes(parent); parent = parentOf(parent)) lineage.push(parent);
  return lineage.at(-1) as string;
}

export function createdAt({ info }: StoredMessage): number {
  return asCount(asFields(info.time).created);
}

export function updatedAt(session: Fields): number {
  return asCount(asFields(session.time).updated);
}
