import { existsSync } from "node:fs";
import { basename } from "node:path";
import { readGit, readWorkingTree } from "../projects/git.ts";
import { UsageError } from "../system/errors.ts";
import { dirname, resolve } from "../system/folders.ts";
import { SECOND } from "../system/time.ts";
import { cleanSubject, type GitCommit, LOG } from "./git-log.ts";

interface Blame {
  /** Absent if the line is not committed yet. */
  commit?: GitCommit & { committed: number };
  /** The file's path when the line was written. */
  file: string;
  /** The author date of the file's previous version, or 0 if there was none. */
  previous: number;
}

export function blameLine(file: string, line: number): Blame {
  if (!existsSync(file))
    throw new UsageError(`There is no ${file}. Leave out ":${line}" to look a file up by its name.`);
  const folder = dirname(file);
  const blame = ["blame", "--no-textconv", "--porcelain", `-L${line},${line}`, "--", basename(file)];
  const answer = readWorkingTree(folder, blame);
  if (!answer)
    throw new UsageError(
      `Git cannot find line ${line} of ${file}. Check that the file is tracked and has that many lines.`,
    );

  const field = (name: string): string => answer.match(new RegExp(`^${name} (.*)`, "m"))?.[1] ?? "";
  const [hash = ""] = answer.split(" ", 1);
  const [parent] = field("previous").split(" ", 1);
  const root = resolve(folder, readGit(folder, ["rev-parse", "--show-cdup"]) ?? "");
  const path = field("filename");
  const previous =
    parent && readGit(root, [...LOG, "-1", "--no-follow", "--format=%at", parent, "--", `:(literal)${path}`]);
  const commit = {
    hash,
    subject: cleanSubject(field("summary")),
    time: Number(field("author-time")) * SECOND,
    committed: Number(field("committer-time")) * SECOND,
  };
  return {
    commit: /^0+$/.test(hash) ? undefined : commit,
    // Git puts an unusual name in quotes and escapes it.
    file: path.startsWith('"') ? file : resolve(root, path),
    previous: Number(previous ?? 0) * SECOND,
  };
}
