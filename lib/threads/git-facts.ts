import type { Archive } from "../archive/archive.ts";
import { type KnownCommit, listOtherCommits } from "../archive/commits.ts";
import type { IndexedEntry } from "../archive/entries.ts";
import { getEvents } from "../archive/events.ts";
import { sessionOfRow } from "../archive/ids.ts";
import { shortenHash } from "../commits/describe.ts";
import { readSquash } from "../commits/squash.ts";
import { groupBy } from "../system/collections.ts";
import { DAY } from "../system/time.ts";

/** How long after the work its pull request may be merged. */
const MERGED_WITHIN = 30 * DAY;

/**
 * Gives the entries what only git knows: the commits that are linked to them, and the titles under which their pull
 * requests were squashed. A squash counts as its pull request, and not as one more commit.
 */
export function addGitFacts(archive: Archive, entries: IndexedEntry[]): IndexedEntry[] {
  const [first, last] = [entries[0], entries.at(-1)];
  if (!first || !last) return entries;
  const commits = listOtherCommits(archive, { from: first.from, to: last.to + MERGED_WITHIN });
  const completed = entries.map((entry) => ({ ...entry, facts: { ...entry.facts } }));
  const bySession = groupBy(completed, ({ session }) => session);
  const byRequest = new Map(
    completed.flatMap((entry) => entry.facts.pullRequests.map(({ url }) => [keyOfRequest(entry.label, url), entry])),
  );
  const linked = commits.flatMap(({ event }) => (event !== null && bySession.has(sessionOfRow(event)) ? event : []));
  const times = new Map(getEvents(archive, linked).map(({ id, time }) => [id, time]));
  const findLinked = ({ event, project }: KnownCommit): IndexedEntry | undefined => {
    const time = times.get(event ?? 0) ?? 0;
    const own = bySession.get(sessionOfRow(event ?? 0));
    return own?.find(({ from, to, label }) => from <= time && time < to && label === project);
  };

  for (const commit of commits) {
    const squash = readSquash(commit.subject);
    const key = squash && keyOfRequest(commit.project, squash.url);
    const entry = (key && byRequest.get(key)) || findLinked(commit);
    if (!entry) continue;
    const { facts, label } = entry;
    if (squash) {
      const opened = facts.pullRequests.find(({ url }) => keyOfRequest(label, url) === key);
      const others = facts.pullRequests.filter((request) => request !== opened);
      facts.pullRequests = [...others, { url: opened?.url ?? squash.url, title: squash.title }];
    } else if (commit.link !== "squash")
      facts.commits = [...facts.commits, { hash: shortenHash(commit.hash), subject: commit.subject }];
  }
  return completed;
}

/** The same for a pull request's URL and for its `#7` in that repository. */
export function keyOfRequest(label: string, url: string): string {
  const [, repository = label.replace(/^.*\//, ""), number = url.slice(1)] =
    url.match(/([^/]+)\/(?:-\/)?(?:pull|merge_requests)\/(\d+)/) ?? [];
  return `${repository.toLowerCase()}#${number}`;
}
