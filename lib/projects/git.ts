import { execaSync } from "execa";
import { SECOND } from "../system/time.ts";

const GIT_PATIENCE = 10 * SECOND;
/** A repository's settings must not get a program started, nor a partial clone something fetched. */
const RESTRAINT = ["--no-pager", "-c", "core.fsmonitor=", "-c", "protocol.allow=never"];

/** The output of a git command that changes nothing; undefined if git is missing or says no. */
export function readGit(cwd: string, args: string[]): string | undefined {
  // An inherited GIT_DIR would make every folder the same repository.
  const { PATH, HOME, XDG_CONFIG_HOME } = process.env;
  const env = { PATH, HOME, XDG_CONFIG_HOME, GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
  const result = execaSync("git", [...RESTRAINT, ...args], {
    cwd,
    env,
    extendEnv: false,
    reject: false,
    timeout: GIT_PATIENCE,
  });
  return result.failed ? undefined : result.stdout;
}
