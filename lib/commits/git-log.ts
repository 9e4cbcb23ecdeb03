import { readGit } from "../projects/git.ts";
import { redact } from "../redact/redact.ts";
import { SECOND } from "../system/time.ts";
import { shorten } from "../text/shorten.ts";

const MAX_COMMITS = 2000;
const MAX_FILES = 200;
const SUBJECT_LENGTH = 400;

/** These options keep the repository's settings from starting other programs or changing the output's format. */
export const LOG = ["log", "--no-show-signature", "--no-ext-diff", "--no-textconv", "--no-color", "--encoding=UTF-8"];

export interface GitCommit {
  hash: string;
  /** Its author date. */
  time: number;
  subject: string;
}

export function readAuthorEmail(folder: string): string | undefined {
  return readGit(folder, ["config", "user.email"]) || undefined;
}

/** The user's commits on all local branches, except merges, in the order in which they were committed. */
export function readUserCommits(folder: string, since: number): GitCommit[] {
  const email = readAuthorEmail(folder);
  if (!email) return [];
  const author = ["--no-use-mailmap", "--fixed-strings", "--regexp-ignore-case", `--author=<${email}>`];
  const range = ["--branches", "--no-merges", `--max-age=${Math.floor(since / SECOND)}`, `--max-count=${MAX_COMMITS}`];
  const log = readGit(folder, [...LOG, ...author, ...range, "--reverse", "--format=%H %at %s", "--"]) ?? "";
  return [...log.matchAll(/^(\w+) (\d+) (.*)/gm)]
    .map(([, hash = "", seconds, subject = ""]) => ({
      hash,
      time: Number(seconds) * SECOND,
      subject: cleanSubject(subject),
    }))
    .filter(({ time }) => time >= since);
}

/** The files that each commit changed, by its hash. */
export function readChangedFiles(folder: string, hashes: string[]): Map<string, string[]> {
  if (hashes.length === 0) return new Map();
  const options = ["--no-walk", "--root", "--no-renames", "--name-only", "-z", "--format=/%H"];
  // No path begins with a slash, so one marks where a commit begins.
  const records = `\0${readGit(folder, [...LOG, ...options, ...hashes, "--"]) ?? ""}`.split("\0/").slice(1);
  return new Map(
    records.map((record) => {
      const [hash = "", ...files] = record.split(/[\0\n]/).filter(Boolean);
      return [hash, files.slice(0, MAX_FILES).map((file) => redact(file))];
    }),
  );
}

export function cleanSubject(subject: string): string {
  return shorten(redact(subject), SUBJECT_LENGTH);
}
