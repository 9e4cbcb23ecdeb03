import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename } from "node:path";
import { dirname, isAbsolute, isSamePath, join, listAncestors, resolve, toStoredPath } from "../system/folders.ts";
import { readRealPath } from "../system/platform/real-path.ts";
import { readFolderId } from "./folder-id.ts";
import { readGit } from "./git.ts";
import { readHead } from "./head.ts";

/** The clone or worktree that a folder is in. */
export interface Checkout {
  /** The top of this clone or worktree. */
  root: string;
  /** The top of the clone that a worktree belongs to. */
  main: string;
  remote?: string;
  /** When it was cloned or initialised. */
  created?: number;
  /** The folder id of `main`. */
  folderId?: string;
  /** The commit that is checked out. */
  head?: string;
  /** For a submodule, the top of the clone that holds it. */
  superproject?: string;
}

/** The folders in which tools put worktrees. The first group is the repository, and the whole match is the worktree. */
const WORKTREE_LAYOUTS = [
  /^(.+?)\/(?:\.claude\/worktrees|\.worktrees|\.conductor|\.trees)\/[^/]+/,
  /^(.+?\/(?:conductor\/workspaces|\.cursor\/worktrees)\/[^/]+)\/[^/]+/,
  /^(.+?)[.-]worktrees\/[^/]+/,
];

/** Where git keeps a submodule's history. */
const SUBMODULE = /^(.+?)\/\.git\/(?:worktrees\/[^/]+\/)?modules\//;

/**
 * A remote as a URL. Text after a colon is a port if it is all digits, and otherwise a password, which may have a
 * slash.
 */
const URL_REMOTE = /^[a-z+]+:\/\/(?:[^/]*@|[^/]*:(?!\d+\/).*@)?(\w[\w.-]*)(?::\d+)?\/([^\s?#]+)/i;
/** `git@host:path`, which has no port, or `host/path`. */
const SHORT_REMOTE = /^(?:[^/]*@)?(\w[\w.-]*)(?::\/?|\/)([^\s?#]+)/;

/** Asks git which checkout a folder is in. The folder must still exist. */
export function inspectCheckout(cwd: string): Checkout | undefined {
  if (!existsSync(cwd)) return undefined;
  const [up, common, head] =
    readGit(cwd, ["rev-parse", "--show-cdup", "--git-common-dir", "--revs-only", "HEAD"])?.split("\n") ?? [];
  // Outside a work tree, git leaves the first line out.
  if (up === undefined || !/^(?:\.\.\/)*$/.test(up) || !common) return undefined;
  // The root is resolved upwards from `cwd`, so it keeps the transcript's spelling, including any symlinks.
  const root = resolve(cwd, up);
  // If the home folder is a dotfiles repository, the folders below it do not all become one project.
  if (isSamePath(root, homedir()) && !isSamePath(cwd, root)) return undefined;
  const gitFolder = resolve(readRealPath(cwd), common);
  const main = /^\.(?:git|bare)$/.test(basename(gitFolder)) ? dirname(gitFolder) : gitFolder;
  const [created, superproject] = [statSync(gitFolder).birthtimeMs, gitFolder.match(SUBMODULE)?.[1]];
  return { root, main, remote: readRemote(cwd), created, folderId: readFolderId(main), head, superproject };
}

/** Thrown when a folder's repository cannot be determined now, though a later try may succeed. */
export class UnknownRepositoryError extends Error {
  constructor(folder: string) {
    super(`git fails in ${folder}, so its work is not recorded yet. Run \`git status\` there to see why.`);
  }
}

/**
 * Throws if the folder is in a repository although git gave no answer for it. Git may be missing, or may be denied
 * access, as it is under launchd in ~/Documents.
 */
export function refuseUnknownRepository(cwd: string): void {
  const top = listAncestors(cwd).find((folder) => existsSync(join(folder, ".git")));
  if (!top || isSamePath(top, homedir()) || !existsSync(cwd) || !mayHaveHead(top)) return;
  // A folder inside `.git` is known not to be a checkout, so there is no need to try again.
  if (readGit(cwd, ["rev-parse", "--is-inside-work-tree"]) !== "false") throw new UnknownRepositoryError(top);
}

/** An empty `.git` is not a repository, and neither is a worktree whose clone is gone. */
function mayHaveHead(top: string): boolean {
  try {
    return existsSync(join(readHead(top)?.gitFolder ?? top, "HEAD"));
  } catch {
    return true;
  }
}

export function guessWorktree(cwd: string): Checkout | undefined {
  for (const layout of WORKTREE_LAYOUTS) {
    const [root, main] = cwd.match(layout) ?? [];
    if (root && main) return { root, main };
  }
  return undefined;
}

/** `github.com/acme/api`, from any spelling of a remote or of a pull request's address, without credentials. */
export function normalizeRemote(url: string): string | undefined {
  const [, host, path] = url.match(url.includes("://") ? URL_REMOTE : SHORT_REMOTE) ?? [];
  const repository = path?.replace(/\/(?:pull|-\/merge_requests|pull-requests)\/\d+.*|(?:\.git)?\/?$/, "");
  return repository ? `${host}/${repository}`.toLowerCase() : undefined;
}

function readRemote(cwd: string): string | undefined {
  const remotes = readGit(cwd, ["config", "--get-regexp", "^remote\\..*\\.url$"])?.split("\n") ?? [];
  const line = remotes.find((remote) => remote.startsWith("remote.origin.")) ?? remotes[0];
  const url = line?.slice(line.indexOf(" ") + 1).replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, "");
  // If the remote is a folder on this machine, that folder identifies the repository.
  return url && isAbsolute(url) ? toStoredPath(url).replace(/\/?(?:\.git)?\/?$/, "") : url && normalizeRemote(url);
}
