import {
  accessSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { hasCode } from "./errors.ts";
import { paths } from "./paths.ts";

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

/** Node's own recursion never ends where a folder exists but takes no children, as /proc does. */
export function makeFolder(path: string): void {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  makeFolder(dirname(path));
  try {
    mkdirSync(path, { mode: PRIVATE_FOLDER });
  } catch (error) {
    // Another process may have made it just now.
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw error;
  }
  if (path === paths.data) hideFromGit();
}

/** Claude Code's folder may lie in a repository of dotfiles, where `git add -A` would stage the archive. */
export function hideFromGit(): void {
  if (!existsSync(paths.gitignore)) writeFileSync(paths.gitignore, "*\n", { mode: PRIVATE_FILE });
}

/** The file's text as it is, byte-order mark included; undefined if there is no such file. */
export function readText(path: string): string | undefined {
  return unlessMissing(() => readFileSync(path, "utf8"));
}

/** The names in a folder; none if there is no such folder. */
export function listFolder(path: string): string[] {
  return unlessMissing(() => readdirSync(path)) ?? [];
}

export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, "ENOENT") || hasCode(error, "ENOTDIR")) return undefined;
    throw error;
  }
}

/** Changes whenever the file does; undefined if there is no such file. */
export function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.ino}:${stats.size}:${stats.mtimeMs}`;
}

export function isAllowed(path: string, access: number): boolean {
  try {
    accessSync(path, access);
    return true;
  } catch {
    return false;
  }
}

/** Where a symlink points; undefined for anything else. */
export function readLink(path: string): string | undefined {
  return unlessMissing(() => lstatSync(path))?.isSymbolicLink() ? readlinkSync(path) : undefined;
}

/** The target of a link may be on a drive that is only away, so its absence must not pass for a deletion. */
export function refuseBrokenLink(path: string): void {
  if (readLink(path) && !existsSync(path))
    throw new Error(`${path} links to ${readLink(path)}, which is not there. Bring that back, or remove the link.`);
}
