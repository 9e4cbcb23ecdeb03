import { readKeys } from "../journal/read.ts";
import { recordKeys } from "../journal/write.ts";

// Every entry that has been in a thread, and every day that the model has sorted. An entry that is listed here but is
// in no thread was taken out by the user, or its thread's file is away. Either way no other thread takes it.

export function readLedger(): Set<string> {
  return new Set(readKeys("threaded").keys());
}

export function extendLedger(ledger: Set<string>, keys: string[]): void {
  const fresh = keys.filter((key) => !ledger.has(key));
  for (const key of fresh) ledger.add(key);
  recordKeys("threaded", fresh);
}

/** These entries left their thread through no decision of the user's, and may be threaded again. */
export function releaseFromLedger(ledger: Set<string>, keys: string[]): void {
  recordKeys(
    "threaded",
    keys.filter((key) => ledger.delete(key)),
    true,
  );
}
