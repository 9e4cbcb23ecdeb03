import { join } from "node:path";
import { listFolder } from "../system/files.ts";
import { paths } from "../system/paths.ts";

/** What Syncthing, Dropbox and Nextcloud call the loser of a conflict; and iCloud's `2027-01-02 2.md`. */
export const CONFLICT_COPY = /\.sync-conflict-|conflicted copy|\(conflict|^\d{4}-\d\d-\d\d(?: \d+| \(\d+\))\.md$/i;

/** They are reported and not indexed: only the user knows which version is right. */
export function listConflictCopies(): string[] {
  return [paths.timeline, join(paths.timeline, "threads")].flatMap((folder) =>
    listFolder(folder)
      .filter((name) => CONFLICT_COPY.test(name))
      .map((name) => join(folder, name)),
  );
}
