import { findProgram } from "../system/programs.ts";
import { SECOND } from "../system/time.ts";

const GIT_PATIENCE = 10 * SECOND;
const MAX_OUTPUT_BYTES = 100_000_000;
/** These keep a repository's settings from starting a program, and a partial clone from fetching anything. */
const RESTRAINT = ["--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"];
const ENVIRONMENT = { GIT_ALLOW_PROTOCOL: "none", GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C", EMPTY: "" };

/** The output of a git command that changes nothing; undefined if git is missing or fails. */
export function readGit(cwd: string, args: string[]): string | undefined {
  const git = findProgram("git");
  if (!git) return undefined;
  // An inherited GIT_DIR would make every folder the same repository. On Windows, Node adds USERPROFILE and the like.
  const { PATH, HOME, XDG_CONFIG_HOME } = process.env;
  const env = { PATH, HOME, XDG_CONFIG_HOME, ...ENVIRONMENT };
  // Most syncs do not run git, and loading execa would make each of them a tenth slower.
  const { status, stdout } = process.getBuiltinModule("node:child_process").spawnSync(git, [...RESTRAINT, ...args], {
    cwd,
    env,
    encoding: "utf8",
    windowsHide: true,
    timeout: GIT_PATIENCE,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  return status === 0 ? stdout.replace(/\n$/, "") : undefined;
}

/** Runs a git command that reads working files, with the repository's filter programs switched off. */
export function readWorkingTree(cwd: string, args: string[]): string | undefined {
  const keys = readGit(cwd, ["config", "--name-only", "--get-regexp", "^filter\\."])?.split("\n") ?? [];
  // Unlike `-c`, `--config-env` also works for a filter with an equals sign in its name.
  return readGit(cwd, [...keys.map((key) => `--config-env=${key}=EMPTY`), ...args]);
}
