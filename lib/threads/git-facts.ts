import type { Archive } from "../archive/archive.ts";
import { type KnownCommit, listOtherCommits } from "../archive/commits.ts";
import type { IndexedEntry } from "../archive/entries.ts";
import { getEventTimes } from "../archive/events.ts";
import { sessionOfRow } from "../archive/ids.ts";
import { shortenHash } from "../commits/describe.ts";
import type { Merge } from "../commits/merges.ts";
import { readSquash } from "../commits/squash.ts";
import type { Facts } from "../events/entry-facts.ts";
import { groupBy, remember, unique } from "../system/collections.ts";
import { contains, DAY, type Period } from "../system/time.ts";

/** How long after the work its pull request may be merged. */
const MERGED_WITHIN = 30 * DAY;

type Request = Facts["pullRequests"][number];

/** A commit that no entry lists, with the time and project of the entry that it belongs to. */
interface OwnedCommit extends Pick<KnownCommit, "hash" | "subject" | "link"> {
  session: number;
  at: number;
  label: string;
}

/** Gives the entries, which are in time order, their facts from git. They are changed in place. */
export function addGitFacts(archive: Archive, entries: IndexedEntry[], merges: Merge[]): IndexedEntry[] {
  const [first, last] = [entries[0], entries.at(-1)];
  if (first && last) entries.forEach(loadGitFacts(archive, { from: first.from, to: last.to }, merges, () => entries));
  return entries;
}

/**
 * Returns a function that gives an entry of the period what only git knows: the commits that are linked to it, and the
 * titles under which its pull requests were merged. A squash counts as its pull request, and not as one more commit.
 * `listRequesters` gives at least the period's entries that show a pull request.
 */
export function loadGitFacts(
  archive: Archive,
  { from, to }: Period,
  merges: Merge[],
  listRequesters: () => IndexedEntry[],
): (entry: IndexedEntry) => void {
  const commits = listOtherCommits(archive, { from, to: to + MERGED_WITHIN });
  if (commits.length + merges.length === 0) return () => {};
  const requesters = listRequesters();
  const bySession = groupBy(findOwners(archive, commits, requesters), ({ session }) => session);
  const findRequests = indexMerges(merges, requesters);
  return (entry) => {
    const { facts } = entry;
    for (const { at, label, hash, subject, link } of bySession.get(entry.session) ?? []) {
      if (!contains(entry, at) || label !== entry.label) continue;
      const squash = readSquash(subject);
      if (squash) setRequest(entry, squash);
      else if (link !== "squash") facts.commits = [...facts.commits, { hash: shortenHash(hash), subject }];
    }
    for (const request of findRequests(entry)) setRequest(entry, request);
  };
}

/** A squash belongs to the last entry that shows its pull request, and any other commit to the entry of its event. */
function findOwners(archive: Archive, commits: KnownCommit[], requesters: IndexedEntry[]): OwnedCommit[] {
  const byRequest = new Map(
    requesters.flatMap((entry) => entry.facts.pullRequests.map(({ url }) => [keyOfRequest(entry.label, url), entry])),
  );
  const times = getEventTimes(
    archive,
    commits.flatMap(({ event }) => event ?? []),
  );
  return commits.flatMap(({ hash, subject, link, event, project }) => {
    const squash = readSquash(subject);
    const entry = squash && byRequest.get(keyOfRequest(project, squash.url));
    if (entry) return { hash, subject, link, session: entry.session, at: entry.from, label: entry.label };
    return event
      ? { hash, subject, link, session: sessionOfRow(event), at: times.get(event) ?? 0, label: project }
      : [];
  });
}

/**
 * Returns a function that gives an entry's merged pull requests: those that it shows, of which it made a commit, or on
 * whose branch it was.
 */
function indexMerges(merges: Merge[], requesters: IndexedEntry[]): (entry: IndexedEntry) => Request[] {
  const openedUrls = new Map<string, string>();
  for (const { label, facts } of requesters)
    for (const { url } of facts.pullRequests) remember(openedUrls, nameRequest(label, url), () => url);
  const byName = new Map<string, (Request & { order: number; time: number })[]>();
  for (const [order, { project, url, title, branch, time, commits }] of merges.entries()) {
    const request = { url: openedUrls.get(nameRequest(project, url)) ?? url, title, order, time };
    const hashes = commits.map((hash) => `${project} commit ${shortenHash(hash)}`);
    for (const name of [nameRequest(project, url), `${project} branch ${branch}`, ...hashes])
      remember(byName, name, () => []).push(request);
  }
  return ({ label, branch, from, facts }) => {
    const names = [
      ...facts.pullRequests.map(({ url }) => nameRequest(label, url)),
      ...facts.commits.map(({ hash }) => `${label} commit ${hash}`),
    ];
    // A branch's name may be used again after its merge.
    const ofBranch = (byName.get(`${label} branch ${branch ?? ""}`) ?? []).filter(
      ({ time }, index, all) => (all[index - 1]?.time ?? 0) < from && from <= time,
    );
    return unique([...names.flatMap((name) => byName.get(name) ?? []), ...ofBranch]).sort((a, b) => a.order - b.order);
  };
}

function nameRequest(label: string, url: string): string {
  return `${label} request ${keyOfRequest(label, url)}`;
}

/** A URL that the entry has for this pull request is kept. */
function setRequest({ facts, label }: IndexedEntry, { url, title }: Request): void {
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
