import type { Rewind, TimedEvent } from "../../events/event.ts";
import { asCount, type Fields } from "../../system/json.ts";
import type { Memory } from "../source.ts";

/** Keeps the times of the prompts that have not been rolled back. */
export function rememberTurns(events: TimedEvent[], memory: Memory): void {
  for (const { kind, time, copyOf } of events) if (kind === "prompt" && !copyOf) listTurns(memory).push(time);
}

/** Codex says how many of the last turns the user took back. */
export function readRollback({ num_turns }: Fields, time: number, memory: Memory): Rewind[] {
  const turns = listTurns(memory);
  const [from] = turns.splice(Math.max(0, turns.length - asCount(num_turns)));
  return from === undefined ? [] : [{ kind: "rewind", from, to: time }];
}

function listTurns(memory: Memory): number[] {
  memory.turns ??= [];
  return memory.turns as number[];
}
