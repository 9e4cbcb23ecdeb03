import { listStaleCommits } from "../../lib/archive/commit-links.ts";
import { listChangedRepositories } from "../../lib/commits/repositories.ts";
import type { Context } from "../context.ts";

/** Reads the user's commits from the repositories that changed, and links them to sessions. */
export async function collectCommits(context: Context): Promise<void> {
  try {
    const changed = listChangedRepositories(context.archive);
    if (changed.length > 0) await (await import("./read-repositories.ts")).readRepositories(context, changed);
  } catch (error) {
    context.reporter.problem("Reading commits", error);
  }
  if (listStaleCommits(context.archive, 1).length > 0) await (await import("./link-commits.ts")).linkCommits(context);
}
