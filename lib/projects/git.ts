import { SECOND } from "../system/time.ts";

const GIT_PATIENCE = 10 * SECOND;
const MAX_OUTPUT_BYTES = 100_000_000;
/** A repository's settings must not get a program started, nor a partial clone something fetched. */
const RESTRAINT = ["--no-pager", "-c", "core.fsmonitor=", "-c", "protocol.allow=never"];

/** The output of a git command that changes nothing; undefined if git is missing or says no. */
export function readGit(cwd: string, args: string[]): string | undefined {
  // An inherited GIT_DIR would make every folder the same repository.
  const { PATH, HOME, XDG_CONFIG_HOME } = process.env;
  const env = { PATH, HOME, XDG_CONFIG_HOME, GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
  // Most syncs start no git, and execa would add a tenth to each of them.
  const { status, stdout } = process.getBuiltinModule("node:child_process").spawnSync("git", [...RESTRAINT, ...args], {
    cwd,
    env,
    encoding: "utf8",
    timeout: GIT_PATIENCE,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  return status === 0 ? stdout.replace(/\n$/, "") : undefined;
}
