import { existsSync } from "node:fs";
import type { Archive } from "../archive/archive.ts";
import { listLastCommits, listSessionStarts } from "../archive/folders.ts";
import { getMark, setMark } from "../archive/marks.ts";
import { listProjects, mergeProject } from "../archive/projects.ts";
import { redact } from "../redact/redact.ts";
import { isAbsolute, join } from "../system/folders.ts";
import { shortHash } from "../system/hash.ts";
import { readGit } from "./git.ts";
import { listNamesakes } from "./namesakes.ts";

/**
 * A project whose folders are all gone, and which has no known remote, is merged into the only repository that has its
 * last commit. An unrelated copy would have that commit too. So work in the repository must have begun afterwards, or
 * the missing folder must be named after it, as a worktree is.
 */
export function traceGoneProjects(archive: Archive): void {
  const projects = listProjects(archive);
  const stamp = shortHash(projects.flatMap(({ keys }) => keys).join());
  if (stamp === getMark(archive, "tracedProjects")) return;
  const gone = projects.filter(({ keys }) => keys.every((key) => isAbsolute(key) && !existsSync(key)));
  const starts = new Map(listSessionStarts(archive).map((each) => [each.project, each]));
  const commits = (gone.length > 0 ? listLastCommits(archive) : []).flatMap((commit) => {
    const keys = gone.find(({ id }) => id === commit.project)?.keys;
    return keys ? [{ ...commit, namesakes: keys.flatMap(listNamesakes), holders: [] as typeof projects }] : [];
  });
  for (const project of commits.length > 0 ? projects : []) {
    const clone = project.keys.find((key) => isAbsolute(key) && existsSync(join(key, ".git")));
    const found = clone ? readCommits(clone, commits) : [];
    for (const { hash, subject, holders } of commits)
      if (found.some((each) => each.hash.startsWith(hash) && each.subject.startsWith(subject))) holders.push(project);
  }
  archive.write(() => {
    for (const { project, namesakes, holders } of commits) {
      const holder = holders.length === 1 ? holders[0] : undefined;
      if (!holder) continue;
      const cameAfter = (starts.get(holder.id)?.first ?? 0) >= (starts.get(project)?.last ?? Number.POSITIVE_INFINITY);
      if (cameAfter || holder.keys.some((key) => namesakes.includes(key))) mergeProject(archive, project, holder.id);
    }
    setMark(archive, "tracedProjects", stamp);
  });
}

/** The wanted commits that exist in the clone. */
function readCommits(clone: string, wanted: { hash: string }[]): { hash: string; subject: string }[] {
  const hashes = wanted.map(({ hash }) => hash).filter((hash) => /^[\da-f]+$/.test(hash));
  const output = readGit(clone, [
    "log",
    "--no-walk",
    "--no-show-signature",
    "--ignore-missing",
    "--format=%H %s",
    ...hashes,
    "--",
  ]);
  return [...(output ?? "").matchAll(/^(\w+) (.*)/gm)].map(([, hash = "", subject = ""]) => ({
    hash,
    subject: redact(subject),
  }));
}
