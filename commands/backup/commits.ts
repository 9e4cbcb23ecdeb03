import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Archive } from "../../lib/archive/archive.ts";
import { isKnownHash, saveCommit } from "../../lib/archive/commits.ts";
import { listStoredCommits } from "../../lib/archive/export.ts";
import { commitKey } from "../../lib/commits/describe.ts";
import { readProjectLists } from "../../lib/privacy/lists.ts";
import { isForgotten } from "../../lib/redact/forgotten.ts";
import { redact } from "../../lib/redact/redact.ts";
import { readJsonLines } from "../../lib/system/json-file.ts";
import { adoptPlace, commitSchema, createPlaceWriter, type PortableCommit, type Target } from "./format.ts";
import { type Exclusion, isExcludedPlace } from "./unwanted.ts";

/** Those that only the export has stay in it: their repository may be gone, and the archive rebuilt since. */
export function exportCommits(archive: Archive, { folder, put }: Target, { places }: Exclusion): void {
  const path = join(folder, "commits.jsonl");
  const describePlace = createPlaceWriter(archive);
  const stored = listStoredCommits(archive)
    .filter(({ place }) => !places.has(place))
    .flatMap((commit) => commitSchema.safeParse({ ...commit, place: describePlace(commit.place) }).data ?? []);
  const commits = keepWanted([...(existsSync(path) ? readUnknown(archive, path) : []), ...stored]);
  put("commits.jsonl", commits.map((commit) => `${JSON.stringify(commit)}\n`).join(""));
}

export function importCommits(archive: Archive, path: string): void {
  for (const commit of keepWanted(readUnknown(archive, path)))
    saveCommit(archive, { ...commit, place: adoptPlace(archive, commit.place) });
}

function readUnknown(archive: Archive, path: string): PortableCommit[] {
  return readJsonLines(path, commitSchema).filter(({ hash }) => !isKnownHash(archive, hash));
}

/** A commit is forgotten by its subject, which may have been masked before that or since. */
function keepWanted(commits: PortableCommit[]): PortableCommit[] {
  const { excluded } = readProjectLists();
  return commits.flatMap((commit) => {
    const masked = { ...commit, subject: redact(commit.subject) };
    const isGone = [commit, masked].some((each) => isForgotten(commitKey(each), each.time));
    return isGone || isExcludedPlace(excluded, commit.place) ? [] : [masked];
  });
}
