import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Archive } from "../lib/archive/archive.ts";
import { DRAFTS, listBackups, takeBackupLock } from "../lib/archive/backups.ts";
import { releaseClosedDatabases } from "../lib/archive/connections.ts";
import {
  eraseCommits,
  eraseForgotten,
  listAllSessions,
  listCommitsOf,
  maskColumns,
  saveEventTexts,
  tidyArchive,
} from "../lib/archive/erase.ts";
import { getMark, setMark } from "../lib/archive/marks.ts";
import { openForWriting } from "../lib/archive/open-for-writing.ts";
import { compactIntoOneFile, mendSalvaged, salvage } from "../lib/archive/salvage.ts";
import { EVERYTHING } from "../lib/archive/scope.ts";
import { commitKey } from "../lib/commits/describe.ts";
import { readJournal } from "../lib/journal/read.ts";
import { getForgotten, isForgotten, maskForgotten, reloadForgotten } from "../lib/redact/forgotten.ts";
import { findMasked } from "../lib/stores/archive/store.ts";
import { findArchiveFault } from "../lib/system/archive-state.ts";
import { recordError } from "../lib/system/error-log.ts";
import { PRIVATE_FILE, unlessMissing } from "../lib/system/files.ts";
import { paths } from "../lib/system/paths.ts";
import { HeldFileError, readFileSync, renameSync, rmSync, writeFileSync } from "../lib/system/retrying-fs.ts";
import { toIso } from "../lib/system/time.ts";
import { clearWarning, noteWarning } from "../lib/system/warnings.ts";
import { countOf } from "../lib/text/shorten.ts";

/** The damaged archive while it is being salvaged. A restore that was killed finds it there again. */
const SALVAGING = `${paths.damageFlag}-salvaging`;

/**
 * Builds a new archive from what can be read of the old one and from the latest sound backup. The next stages read the
 * markdown and the transcripts again. Returns what the user is told, or nothing if another process has done it.
 */
export async function restoreArchive(): Promise<string | undefined> {
  // This comes before the lock, whose holder may be waiting for this process to let go of the archive.
  await releaseClosedDatabases();
  const release = takeBackupLock();
  return replaceFaultyArchive().finally(release);
}

async function replaceFaultyArchive(): Promise<string | undefined> {
  const fault = findArchiveFault();
  if (!fault) return undefined;
  if (fault === "damaged" && !existsSync(SALVAGING)) moveDatabase(paths.archive, SALVAGING);
  const aside = existsSync(SALVAGING) && `${paths.damageFlag}-${toIso(Date.now()).replace(/\D/g, "")}`;
  const draft = join(DRAFTS, "restored.db");
  const sources = await buildArchive(draft, aside).finally(releaseClosedDatabases);

  // A journal that has lost its archive must not be applied to the new one.
  for (const suffix of ["-wal", "-shm"]) rmSync(paths.archive + suffix, { force: true });
  renameSync(draft, paths.archive);
  if (aside) moveDatabase(SALVAGING, aside);
  rmSync(paths.damageFlag, { force: true });
  const story = `was ${fault}, and is restored from ${sources.join(", ")} and the transcripts`;
  const report = aside ? `${story}. It is kept as ${aside}` : story;
  recordError("archive", `it ${report}`);
  clearWarning("archive");
  noteWarning("archive", report);
  return `The archive ${report}.`;
}

/** Returns its sources, in words. */
async function buildArchive(path: string, aside: string | false): Promise<string[]> {
  const archive = openForWriting(path);
  try {
    const salvaged = aside ? salvage(archive, SALVAGING) : undefined;
    const sources = salvaged ? [`${countOf(salvaged.events, "event")} that could still be read`] : [];
    const unpacked = join(DRAFTS, "backup.db");
    const backup = listBackups().find((each) => unpack(each, unpacked));
    if (backup) salvage(archive, unpacked);
    archive.write(() => {
      applyForgotten(archive);
      mendSalvaged(archive);
      tidyArchive(archive);
      // Otherwise the damaged file may hold the only copy of sessions, which another tool might recover.
      if (aside && (backup || salvaged?.isWhole))
        setMark(archive, "salvaged", `${getMark(archive, "salvaged") ?? ""} ${basename(aside)}`.trim());
    });
    // Forgotten text must not stay behind in free pages.
    compactIntoOneFile(archive);
    return [...sources, backup ? `the backup ${basename(backup)}, the log` : "the log (there is no backup)"];
  } finally {
    archive.close();
  }
}

/** False if the backup is damaged too, which its checksums show. */
function unpack(backup: string, to: string): boolean {
  let content: Buffer;
  try {
    content = gunzipSync(readFileSync(backup));
  } catch (error) {
    if (error instanceof HeldFileError) throw error;
    recordError(backup, error);
    return false;
  }
  writeFileSync(to, content, { mode: PRIVATE_FILE });
  return true;
}

/** A backup may be older than a `forget` that was killed, or may have been copied back from elsewhere. */
function applyForgotten(archive: Archive): void {
  reloadForgotten();
  eraseForgotten(archive, getForgotten());
  eraseCommits(
    archive,
    listCommitsOf(archive, [], EVERYTHING).filter((commit) =>
      isForgotten(getForgotten(), commitKey(commit), commit.time),
    ),
  );
  if (readJournal("forget-text").length === 0) return;
  maskColumns(archive, maskForgotten);
  for (const { id } of listAllSessions(archive)) saveEventTexts(archive, findMasked(archive, id, maskForgotten));
}

/** After a move that was cut short, the journal that has already arrived is the one that belongs to the database. */
function moveDatabase(from: string, to: string): void {
  for (const suffix of ["-wal", "-shm", ""])
    if (!existsSync(to + suffix)) unlessMissing(() => renameSync(from + suffix, to + suffix));
}
