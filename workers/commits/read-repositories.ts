import type { Archive } from "../../lib/archive/archive.ts";
import { isKnownHash, listCommitsAuthored, saveCommit } from "../../lib/archive/commits.ts";
import { findDay, findDayAt, saveDay } from "../../lib/archive/days.ts";
import type { Place } from "../../lib/archive/projects.ts";
import { saveRepositoryStamp } from "../../lib/archive/repositories.ts";
import { commitKey } from "../../lib/commits/describe.ts";
import { type GitCommit, readChangedFiles, readUserCommits } from "../../lib/commits/git-log.ts";
import type { Repository } from "../../lib/commits/repositories.ts";
import { readProjectLists } from "../../lib/privacy/lists.ts";
import { type Checkout, inspectCheckout, refuseUnknownRepository } from "../../lib/projects/checkout.ts";
import { getForgotten, isForgotten } from "../../lib/redact/forgotten.ts";
import { formatDate } from "../../lib/system/time.ts";
import { tryReadingDayFile } from "../../lib/timeline/day-file.ts";
import { currentZone } from "../../lib/timeline/zone.ts";
import { type Context, yieldToEventLoop } from "../context.ts";
import { findListedCheckout, placeIn } from "../ingest/locate.ts";
import { newDay } from "../log/assign-slots.ts";

export async function readRepositories({ archive, reporter }: Context, repositories: Repository[]): Promise<void> {
  for (const [index, repository] of repositories.entries()) {
    try {
      readRepository(archive, repository);
    } catch (error) {
      reporter.problem(repository.folder, error);
    }
    reporter.progress("Reading commits", index + 1, repositories.length);
    await yieldToEventLoop();
  }
}

/** All that git has to say is asked first: the lock is not held meanwhile. */
function readRepository(archive: Archive, { folder, since, stamp }: Repository): void {
  const commits = readUserCommits(folder, since);
  const fresh = commits.filter(
    (commit) => !isKnownHash(archive, commit.hash) && !isForgotten(getForgotten(), commitKey(commit), commit.time),
  );
  const files = readChangedFiles(
    folder,
    fresh.map(({ hash }) => hash),
  );
  // No commits may also mean that git could not be asked.
  if (commits.length === 0 && !inspectCheckout(folder)) refuseUnknownRepository(folder);
  const isWanted = fresh.length > 0 && !findListedCheckout(archive, folder, readProjectLists().excluded);
  const checkout: Checkout | false = isWanted && (inspectCheckout(folder) ?? { root: folder, main: folder });
  archive.write(() => {
    saveRepositoryStamp(archive, folder, stamp);
    if (!checkout) return;
    const place = placeIn(archive, checkout, folder, "");
    const reachable = new Set(commits.map(({ hash }) => hash));
    for (const commit of fresh) storeCommit(archive, place, commit, files.get(commit.hash) ?? [], reachable);
  });
}

/** An amend or a rebase keeps the author date, and either the subject or, if it rewords a commit, its files. */
function storeCommit(archive: Archive, place: Place, commit: GitCommit, files: string[], reachable: Set<string>): void {
  const peers = listCommitsAuthored(archive, place.project, commit.time);
  const earlier =
    peers.find(({ subject }) => subject === commit.subject) ??
    peers.find((peer) => !reachable.has(peer.hash) && peer.files.split("\n").some((file) => files.includes(file)));
  const date = markDayOf(archive, commit.time);
  saveCommit(archive, { ...commit, id: earlier?.id, date, place: place.id, files: files.join("\n") });
}

/** Makes the day of this time due, and returns its date. No session need have begun it. */
function markDayOf(archive: Archive, time: number): string {
  const date = formatDate(time);
  const day =
    findDay(archive, date) ??
    findDayAt(archive, time, date) ??
    newDay(date, tryReadingDayFile(date)?.zone ?? currentZone());
  saveDay(archive, { ...day, dueAt: 0 });
  return day.date;
}
