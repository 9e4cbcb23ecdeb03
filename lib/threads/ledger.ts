import { appendFileSync } from "node:fs";
import { PRIVATE_FILE, readText } from "../system/files.ts";
import { paths } from "../system/paths.ts";

// Every entry that has been in a thread, and every day that the model has sorted. An entry that is listed here but is
// in no thread was taken out by the user, and stays out.

export function readLedger(): Set<string> {
  return new Set(readText(paths.threadLedger)?.trim().split(/\r?\n/));
}

export function extendLedger(ledger: Set<string>, lines: string[]): void {
  const fresh = lines.filter((line) => !ledger.has(line));
  for (const line of fresh) ledger.add(line);
  if (fresh.length > 0) appendFileSync(paths.threadLedger, `${fresh.join("\n")}\n`, { mode: PRIVATE_FILE });
}
