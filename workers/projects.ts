import { noteListedProjects } from "../lib/privacy/listed-folders.ts";
import { saveListings } from "../lib/privacy/save-listings.ts";
import { applyMerges, recordMoves } from "../lib/projects/merges.ts";
import { followRenamedFolders } from "../lib/projects/moves.ts";
import { traceGoneProjects } from "../lib/projects/trace-commits.ts";
import type { Context } from "./context.ts";

/** Before anything is read, renamed folders have to be found, and the listed ones known wherever they are now. */
export function checkFolders({ archive }: Context): void {
  followRenamedFolders(archive);
  noteListedProjects(archive);
}

/** Joins the projects that turn out to be one, before the log is written with their names. */
export function settleProjects({ archive, isDryRun }: Context): void {
  if (!isDryRun) recordMoves(archive);
  applyMerges(archive);
  traceGoneProjects(archive);
  noteListedProjects(archive);
  if (!isDryRun) saveListings(archive);
}
