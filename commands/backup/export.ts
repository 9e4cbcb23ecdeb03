import { join } from "node:path";
import type { Erasure } from "../../lib/journal/records.ts";
import { EXPORT_FORMAT, MANIFEST } from "../../lib/stores/archive/format.ts";
import { listErasures, listErasuresUnknownTo } from "../../lib/stores/journal.ts";
import { type Root, writeIn } from "../../lib/stores/root.ts";
import { makeRule } from "../../lib/stores/rule.ts";
import { STORES } from "../../lib/stores/stores.ts";
import { messageOf } from "../../lib/system/errors.ts";
import { makeFolder } from "../../lib/system/files.ts";
import { shortHash } from "../../lib/system/hash.ts";
import type { Context } from "../../workers/context.ts";
import { formatTold, openTransfer, readManifest, type Told, yieldName } from "./transfer.ts";

/**
 * Brings this machine's folder in the destination up to date. It may be the only copy, so nothing leaves it but what
 * the user has deleted, forgotten or excluded.
 */
export async function exportTo(context: Context, destination: string): Promise<{ root: Root; notes: string[] }> {
  try {
    makeFolder(destination);
  } catch (error) {
    throw new Error(`The folder ${destination} cannot be created, so nothing was exported: ${messageOf(error)}`);
  }
  yieldName(context, destination);
  const { archive, identity } = context;
  const { machine, location } = identity;
  const folder = join(destination, machine);
  const backup: Root = { folder, machine, changes: [] };
  const manifest = readManifest(folder);

  const unknown = listErasuresUnknownTo(folder);
  const overdue = makeRule(unknown, archive);
  const excluded = shortHash(overdue.excluded.list.join());
  if (unknown.length > 0 || (overdue.excluded.list.length > 0 && excluded !== manifest.excluded))
    for (const store of STORES) if (store.exportTo) store.erase?.(backup, overdue);

  const told: Told = [];
  const rule = makeRule(listErasuresStillHeld(machine), archive);
  const transfer = openTransfer(context, { backup, manifest, rule, told }, "Exporting");
  for (const store of STORES) await store.exportTo?.(transfer);
  const text = JSON.stringify({ format: EXPORT_FORMAT, location, excluded, sessions: manifest.sessions });
  writeIn(backup, MANIFEST, `${text.replaceAll("],", "],\n")}\n`);
  return { root: backup, notes: formatTold(told) };
}

/** What another machine has forgotten is still in this one's log. What was forgotten here has been written anew. */
function listErasuresStillHeld(machine: string): Erasure[] {
  return listErasures().map((erasure) => {
    const isElsewhere = erasure.kind === "forget" && erasure.id && erasure.machine !== machine && !erasure.isLocal;
    return isElsewhere ? { ...erasure, days: [] } : { ...erasure, days: [], entries: [], touched: [] };
  });
}
