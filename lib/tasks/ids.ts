import { UsageError } from "../system/errors.ts";
import { listSome } from "../text/shorten.ts";
import type { Board } from "./board.ts";
import type { Task } from "./task.ts";

/** The alphabet has no vowels, so that no id spells a word, and no characters that look alike. */
const ALPHABET = "bcdfghjkmnpqrstvwxz23456789";
const RANDOM_LENGTH = 8;
const MAX_CANDIDATES = 5;

export function createUid(machine: string): string {
  const bytes = crypto.getRandomValues(new Uint8Array(RANDOM_LENGTH));
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("") + machine;
}

export function requireTask({ tasks }: Board, id: string | undefined): Task {
  if (!id) throw new UsageError("Give a task's id. `ccrecall task list` shows them.");
  const [found, ...others] = [...tasks.values()].filter(({ uid }) => uid.startsWith(id.toLowerCase()));
  if (!found) throw new UsageError(`No task's id starts with "${id}". \`ccrecall task list --all\` shows them.`);
  if (others.length === 0) return found;
  const ids = [found, ...others].map((task) => task.id);
  throw new UsageError(`Several tasks start with "${id}": ${listSome(ids, MAX_CANDIDATES)}.`);
}

/**
 * Recognises an external id: `JIRA-123`, `#12` or a URL. It must have punctuation, so a mistyped task id never counts.
 */
export function readOutsideId(text: string): string | undefined {
  if (!/^\S+$/.test(text) || !/[-#/:_.]/.test(text)) return undefined;
  return /^\w+-\d+$/.test(text) ? text.toUpperCase() : text;
}
