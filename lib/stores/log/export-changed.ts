import { noteImported, wasImported } from "../../archive/export.ts";
import { REDACTION_VERSION } from "../../redact/redact.ts";
import { stampOf } from "../../system/files.ts";
import { hashNumber } from "../../system/hash.ts";
import { EXPORT_FORMAT } from "../archive/format.ts";
import { listErasures } from "../journal.ts";
import { pathIn } from "../root.ts";
import type { Transfer } from "../store.ts";
import { hasLogHeld } from "./notes.ts";

/**
 * Exports each of the log's files, unless it, its copy and the rules are as they were after its last export. Returns the
 * names that were passed over. `exportFile` returns false for a file that has no copy under its own name, and
 * `otherInput` gives what else the copy depends on.
 */
export async function exportChanged(
  transfer: Transfer,
  names: string[],
  exportFile: (name: string) => boolean,
  otherInput?: (name: string) => number,
): Promise<string[]> {
  const { archive, live, backup, each } = transfer;
  const rules = hashRules(transfer);
  const unchanged: string[] = [];
  await each(names, (name) => {
    const copy = pathIn(backup, name);
    const inputs = [rules, stampOf(pathIn(live, name)), otherInput?.(name)];
    const stamp = (): string => [...inputs, stampOf(copy)].join();
    // A copy that holds more than the log is looked at each time, so that the user is told.
    if (hasLogHeld(transfer, name) && wasImported(archive, `exported ${copy}`, stamp())) unchanged.push(name);
    else if (exportFile(name) && hasLogHeld(transfer, name)) noteImported(archive, `exported ${copy}`, stamp());
  });
  return unchanged;
}

function hashRules({ rule: { excluded } }: Transfer): number {
  const { list, names, entries } = excluded;
  return hashNumber(JSON.stringify([EXPORT_FORMAT, REDACTION_VERSION, listErasures(), list, names, [...entries]]));
}
