import type { Archive } from "../archive/archive.ts";
import { type KnownCommit, listOtherCommits } from "../archive/commits.ts";
import type { IndexedEntry } from "../archive/entries.ts";
import { getEvents } from "../archive/events.ts";
import { sessionOfRow } from "../archive/ids.ts";
import { shortenHash } from "../commits/describe.ts";
import { listMerges, type Merge } from "../commits/merges.ts";
import { readSquash } from "../commits/squash.ts";
import { groupBy, remember, unique } from "../system/collections.ts";
import { DAY } from "../system/time.ts";

/** How long after the work its pull request may be merged. */
const MERGED_WITHIN = 30 * DAY;

/**
 * Gives the entries what only git knows: the commits that are linked to them, and the titles under which their pull
 * requests were merged. A squash counts as its pull request, and not as one more commit. The entries are changed in place.
 */
export function addGitFacts(
  archive: Archive,
  entries: IndexedEntry[],
  merges = findMerges(archive, entries),
): IndexedEntry[] {
  const [first, last] = [entries[0], entries.at(-1)];
  if (!first || !last) return entries;
  const commits = listOtherCommits(archive, { from: first.from, to: last.to + MERGED_WITHIN });
  const bySession = groupBy(entries, ({ session }) => session);
  const byRequest = new Map(
    entries.flatMap((entry) => entry.facts.pullRequests.map(({ url }) => [keyOfRequest(entry.label, url), entry])),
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
    const { facts } = entry;
    if (squash) setRequest(entry, squash);
    else if (commit.link !== "squash")
      facts.commits = [...facts.commits, { hash: shortenHash(commit.hash), subject: commit.subject }];
  }
  addMerges(entries, merges);
  return entries;
}

/** The merges in the entries' projects since the first of them. */
function findMerges(archive: Archive, entries: IndexedEntry[]): Merge[] {
  return entries[0] ? listMerges(archive, unique(entries.map(({ label }) => label)), entries[0].from) : [];
}

/** A merged pull request belongs to the entries that show it, made one of its commits, or were on its branch. */
function addMerges(entries: IndexedEntry[], merges: Merge[]): void {
  if (merges.length === 0) return;
  const byMention = new Map<string, IndexedEntry[]>();
  for (const entry of entries) {
    const { label, branch, facts } = entry;
    const requests = facts.pullRequests.map(({ url }) => `request ${keyOfRequest(label, url)}`);
    for (const mention of [`branch ${branch ?? ""}`, ...requests, ...facts.commits.map(({ hash }) => `commit ${hash}`)])
      remember(byMention, `${label} ${mention}`, () => []).push(entry);
  }
  const branchMerged = new Map<string, number>();
  for (const { project, url, title, branch, time, commits } of merges) {
    const find = (mention: string): IndexedEntry[] => byMention.get(`${project} ${mention}`) ?? [];
    const key = keyOfRequest(project, url);
    const showing = find(`request ${key}`);
    const opened = showing[0]?.facts.pullRequests.find((request) => keyOfRequest(project, request.url) === key);
    // A branch's name may be used again after its merge.
    const since = branchMerged.get(`${project} ${branch}`) ?? 0;
    branchMerged.set(`${project} ${branch}`, time);
    const onBranch = find(`branch ${branch}`).filter(({ from }) => since < from && from <= time);
    const committing = commits.flatMap((hash) => find(`commit ${shortenHash(hash)}`));
    for (const entry of unique([...showing, ...onBranch, ...committing]))
      setRequest(entry, { url: opened?.url ?? url, title });
  }
}

/** A URL that the entry has for this pull request is kept. */
function setRequest({ facts, label }: IndexedEntry, { url, title }: { url: string; title: string }): void {
  const opened = facts.pullRequests.find((request) => keyOfRequest(label, request.url) === keyOfRequest(label, url));
  const others = facts.pullRequests.filter((request) => request !== opened);
  facts.pullRequests = [...others, { url: opened?.url ?? url, title }];
}

/** The pull requests that a text refers to by number, each as `#7`. */
export function listNamedRequests(text: string): string[] {
  return [...text.matchAll(/(?:\bPR #?|\bpull request #?|\/pull\/)(\d+)/gi)].map(([, number]) => `#${number}`);
}

/** The same for a pull request's URL and for its `#7` in that repository. */
export function keyOfRequest(label: string, url: string): string {
  const [, repository = label.replace(/^.*\//, ""), number = url.slice(1)] =
    url.match(/([^/]+)\/(?:-\/)?(?:pull|merge_requests)\/(\d+)/) ?? [];
  return `${repository.toLowerCase()}#${number}`;
}
