import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Archive } from "../archive/archive.ts";
import type { Place } from "../archive/projects.ts";
import { listProjectFolders } from "../archive/repositories.ts";
import { LOG } from "../commits/git-log.ts";
import { readGit, readWorkingTree } from "../projects/git.ts";
import { SECOND } from "../system/time.ts";

const STATUS = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"];

/** The edited files that git shows as changed, and that have not been committed since the time of their edit. */
export function listUncommitted({ root }: Place, edits: Map<string, number>): string[] {
  if (edits.size === 0 || !isCheckout(root)) return [];
  const status = readWorkingTree(root, [...STATUS, "--", ...[...edits.keys()].map(literally)]) ?? "";
  const changed = new Set(status.split("\0").map((line) => line.slice("XY ".length)));
  const open = [...edits].filter(([path]) => changed.has(path));
  if (open.length === 0) return [];
  const since = Math.min(...open.map(([, time]) => time));
  const commits = listCommitsSince(root, since, ["HEAD"], [...edits.keys()]);
  return open
    .filter(([path, edited]) => !commits.some(({ time, files }) => time >= edited && files.includes(path)))
    .map(([path]) => path);
}

/**
 * Whether git shows that the work on these files was committed, merged or abandoned since this time: its branch is gone
 * or has a newer commit, or another branch has a newer commit of the files, as after a squash merge.
 */
export function hasLandedSince(archive: Archive, place: Place, files: string[], time: number): boolean {
  const folder = [place.root, ...listProjectFolders(archive, place.project)].find(isCheckout);
  if (!folder || !place.branch) return false;
  const branch = place.branch === "HEAD" ? "HEAD" : `refs/heads/${place.branch}`;
  const tip = readGit(folder, [...LOG, "-1", "--format=%at", "--ignore-missing", branch, "--"]);
  // A repository with no commit yet has no branch either.
  if (tip === "") return readGit(folder, ["branch", "--show-current"]) !== place.branch;
  if (Number(tip) * SECOND > time) return true;
  return files.length > 0 && listCommitsSince(folder, time, ["--branches", "--remotes"], files).length > 0;
}

/** Commits are dated by their author date, which a rebase does not change. Merges are included, and list no files. */
function listCommitsSince(
  folder: string,
  since: number,
  revisions: string[],
  paths: string[],
): { time: number; files: string[] }[] {
  const options = ["--full-history", "--no-follow", "--no-renames", "--name-only", "-z", "--format=/%at"];
  const range = [`--max-age=${Math.floor(since / SECOND)}`, ...revisions, "--", ...paths.map(literally)];
  // No path begins with a slash, so one marks where a commit begins.
  return `\0${readGit(folder, [...LOG, ...options, ...range]) ?? ""}`
    .split("\0/")
    .slice(1)
    .map((record) => record.split(/[\0\n]/))
    .map(([seconds, ...files]) => ({ time: Number(seconds) * SECOND, files }))
    .filter(({ time }) => time >= since);
}

function isCheckout(folder: string): boolean {
  return existsSync(join(folder, ".git"));
}

function literally(path: string): string {
  return `:(literal)${path}`;
}
