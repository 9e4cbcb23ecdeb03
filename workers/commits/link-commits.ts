import { listStaleCommits, saveLink } from "../../lib/archive/commit-links.ts";
import { markDayDue } from "../../lib/archive/days.ts";
import { listPlaces } from "../../lib/archive/projects.ts";
import { findLink } from "../../lib/commits/link.ts";
import { mapRoots } from "../../lib/projects/locate-file.ts";
import { type Context, yieldToEventLoop } from "../context.ts";

const COMMITS_AT_ONCE = 200;

/** Links the commits that are new, and those near which a session has new events. */
export async function linkCommits({ archive }: Context): Promise<void> {
  const roots = mapRoots(listPlaces(archive));
  while (listStaleCommits(archive, 1).length > 0) {
    archive.write(() => {
      for (const commit of listStaleCommits(archive, COMMITS_AT_ONCE)) {
        const linked = { ...commit, ...findLink(archive, roots, commit) };
        saveLink(archive, linked);
        if (linked.event !== commit.event) markDayDue(archive, commit.date);
      }
    });
    await yieldToEventLoop();
  }
}
