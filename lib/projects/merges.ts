import { existsSync } from "node:fs";
import type { Archive } from "../archive/archive.ts";
import { listSightings } from "../archive/folders.ts";
import { getMark, setMark } from "../archive/marks.ts";
import { listProjects, mergeProject, type NamedProject } from "../archive/projects.ts";
import { readJournal } from "../journal/read.ts";
import { appendJournal } from "../journal/write.ts";
import { groupBy } from "../system/collections.ts";
import { hashNumber, shortHash } from "../system/hash.ts";

/** Two projects, each by the hashes of its folders and remotes. */
interface Merge {
  from: number[];
  into: number[];
}

export function recordMerge(from: NamedProject, into: NamedProject): void {
  appendJournal({ kind: "merge", from: listKeys(from).map(hashNumber), into: listKeys(into).map(hashNumber) });
}

/** Records moved folders in the journal. Only the archive knows their old paths, which a rebuild would lose. */
export function recordMoves(archive: Archive): void {
  const moves = [...groupBy(listSightings(archive), ({ id }) => id).values()].flatMap((sightings) => {
    const hashes = sightings.map(({ path }) => hashNumber(path));
    return hashes.slice(0, -1).map((hash) => ({ from: [hash], into: hashes.slice(-1) }));
  });
  if (moves.length === 0) return;
  const recorded = new Set(readJournal("merge").map(nameMerge));
  const fresh = moves.filter((move) => !recorded.has(nameMerge(move)));
  if (fresh.length === 0) return;
  archive.write(() => {
    appendJournal(...fresh.map((move) => ({ kind: "merge", ...move, isMove: true }) as const));
    setMark(archive, "merges", [...listCarriedOut(archive), ...fresh.map(nameMerge)].join());
  });
}

/**
 * Applies each recorded merge as soon as both projects are known. It is applied only once, because the path may later
 * belong to another project.
 */
export function applyMerges(archive: Archive): void {
  const done = listCarriedOut(archive);
  for (const merge of readJournal("merge").filter((each) => !done.includes(nameMerge(each)))) {
    const keys = listProjects(archive).flatMap((project) =>
      listKeys(project).map((key) => ({ id: project.id, key, hash: hashNumber(key) })),
    );
    const [from, into] = [merge.from, merge.into].map((hashes) => keys.find(({ hash }) => hashes.includes(hash)));
    if (!from || !into) continue;
    // If something exists at a moved folder's old path, it is another project.
    const isWanted = from.id !== into.id && !(merge.isMove && existsSync(from.key));
    done.push(nameMerge(merge));
    archive.write(() => {
      if (isWanted) mergeProject(archive, from.id, into.id);
      setMark(archive, "merges", done.join());
    });
  }
}

/** If another repository has taken a project's only folder, the project is identified by its label. */
function listKeys({ keys, label }: NamedProject): string[] {
  return keys.length > 0 ? keys : [label];
}

function listCarriedOut(archive: Archive): string[] {
  return getMark(archive, "merges")?.split(",") ?? [];
}

function nameMerge({ from, into }: Merge): string {
  return shortHash(`${from} ${into}`);
}
