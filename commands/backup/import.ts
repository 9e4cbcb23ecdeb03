import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { noteImported, wasImported } from "../../lib/archive/export.ts";
import { countHistory } from "../../lib/archive/sessions.ts";
import { readProjectLists } from "../../lib/privacy/lists.ts";
import { MANIFEST } from "../../lib/stores/archive/format.ts";
import { listErasuresUnknownTo } from "../../lib/stores/journal.ts";
import { stampLog } from "../../lib/stores/log/notes.ts";
import { makeRule } from "../../lib/stores/rule.ts";
import { STORES } from "../../lib/stores/stores.ts";
import { UsageError } from "../../lib/system/errors.ts";
import { listFolder, stampOf } from "../../lib/system/files.ts";
import { shortHash } from "../../lib/system/hash.ts";
import { paths } from "../../lib/system/paths.ts";
import type { Context } from "../../workers/context.ts";
import { log } from "../../workers/log/log.ts";
import { ingestAndLog, linkCommitsAndThreads } from "../../workers/tick.ts";
import { formatTold, openTransfer, readManifest, type Told, yieldName } from "./transfer.ts";

const UNKNOWN_PRIVACY = "An earlier version's export does not say which projects are private: check privateProjects";

/** Merges every machine's export in the folder, this machine's own backup too. It never calls the model. */
export async function importFrom(
  context: Context,
  source: string,
): Promise<{ machines: number; events: number; notes: string[] }> {
  const { archive } = context;
  const folders = [source, ...listFolder(source).map((name) => join(source, name))];
  const exports = folders
    .filter((folder) => existsSync(join(folder, MANIFEST)))
    .map((folder) => ({ folder, manifest: readManifest(folder) }));
  if (exports.length === 0) throw new UsageError(`${source} holds no export. \`ccrecall export DIR\` writes one.`);
  for (const { folder } of exports) yieldName(context, dirname(folder));
  const told: Told = exports.some(({ manifest }) => manifest.format < 2) ? [{ message: UNKNOWN_PRIVACY }] : [];

  // A file is read again when it has changed, when the log has been lost, and when other projects are excluded.
  let excluded = "";
  const unlessImported = (path: string, work: () => void): void => {
    const stamp = (): string => `${stampOf(path)} ${stampLog()} ${excluded}`;
    if (wasImported(archive, path, stamp())) return;
    archive.write(() => {
      work();
      noteImported(archive, path, stamp());
    });
  };

  let events = 0;
  for (const store of STORES) {
    // The import itself may add to that list.
    excluded = shortHash(readProjectLists().excluded.join());
    const before = countHistory(archive).events;
    for (const { folder, manifest } of store.importFrom ? exports : []) {
      const backup = { folder, machine: basename(folder), changes: [] };
      const rule = makeRule(listErasuresUnknownTo(folder), archive);
      await store.importFrom?.(openTransfer(context, { backup, manifest, rule, told }, "Importing", unlessImported));
    }
    events += countHistory(archive).events - before;
    if (store.feedsLog) await ingestAndLog(context);
    // A missing log is rebuilt first. Otherwise, once one day is restored, all other days would look deleted.
    else if (!existsSync(paths.timeline)) await log(context);
  }
  await linkCommitsAndThreads(context);
  return { machines: exports.length, events, notes: formatTold(told) };
}
