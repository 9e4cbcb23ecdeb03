import { posix, win32 } from "node:path";

// A path from a transcript, an export or a user may come from another operating system. So each path is stored in one
// form, which Windows also accepts: forward slashes and a capital drive letter, as in `C:/Users/zoe/api` and
// `//server/share/api`. These functions accept any form, return the stored one, and give the same answer on every
// system.

const WINDOWS_PATH = /^(?:[a-z]:(?:[\\/]|$)|[\\/]{2}[^\\/]+[\\/]+[^\\/])/i;
/** Drive C as Git Bash, Cygwin and WSL spell it. */
const MOUNTED_DRIVE = /^(?:\/cygdrive|\/mnt)?\/([a-z])(?:\/|$)/i;

/** Whether it begins with a drive or a network share. */
export function isWindowsPath(path: string): boolean {
  return WINDOWS_PATH.test(path);
}

export function isAbsolute(path: string): boolean {
  return path.startsWith("/") || isWindowsPath(path);
}

/** Whether what the user typed is clearly a path and not a name: it is absolute, or begins with `.` or `..`. */
export function looksLikePath(text: string): boolean {
  return isAbsolute(text) || /^\.\.?(?:[\\/]|$)/.test(text);
}

/**
 * The stored form of a Windows path. Other text is unchanged, because on other systems a name may contain a backslash.
 */
export function toStoredPath(path: string): string {
  if (!isWindowsPath(path)) return path;
  const plain = path
    .replaceAll("\\", "/")
    .replace(/^\/\/[?.]\/(?:(?=[a-z]:)|(UNC\/))/i, (_prefix, share) => (share ? "//" : ""))
    .replace(/^\/\/wsl\$/i, "//wsl.localhost")
    .replace(/^[a-z]:/i, (drive) => `${drive.toUpperCase()}/`);
  return win32
    .normalize(plain)
    .replaceAll("\\", "/")
    .replace(/(?<!:)\/$/, "");
}

/** Converts `/c/work` to `C:/work`. */
export function fromMountedDrive(path: string): string {
  return toStoredPath(path.replace(MOUNTED_DRIVE, "$1:/"));
}

/** Resolves a path against the absolute folder `from`, by the rules of the system that `from` belongs to. */
export function resolve(from: string, path = ""): string {
  if (isWindowsPath(from)) return toStoredPath(win32.resolve(toStoredPath(from), fromMountedDrive(path)));
  return isWindowsPath(path) && !path.startsWith("/") ? toStoredPath(path) : posix.resolve(from, path);
}

export function join(folder: string, ...names: string[]): string {
  return isWindowsPath(folder) ? toStoredPath([folder, ...names].join("/")) : posix.join(folder, ...names);
}

export function dirname(path: string): string {
  return isWindowsPath(path) ? toStoredPath(win32.dirname(toStoredPath(path))) : posix.dirname(path);
}

/** Windows ignores letter case. Other paths are compared as they are spelled. */
export function toComparable(path: string): string {
  return isWindowsPath(path) ? toStoredPath(path).toLowerCase() : path;
}

export function isSamePath(one: string, other: string): boolean {
  return toComparable(one) === toComparable(other);
}

/** A folder counts as inside itself. */
export function isInside(path: string, folder: string): boolean {
  return `${toComparable(path)}/`.startsWith(`${toComparable(folder).replace(/:\/$/, ":")}/`);
}

/** The rest of a path below a folder; undefined if it is not below it. */
export function pathBelow(folder: string, path: string): string | undefined {
  if (!isInside(path, folder)) return undefined;
  return toStoredPath(path).slice(toStoredPath(folder).length).replace(/^\//, "") || undefined;
}

/** The path itself and each folder above it, the nearest first. `/` is left out, but a drive or a share may be a project. */
export function listAncestors(path: string): string[] {
  const [own, parent] = [toStoredPath(path), dirname(path)];
  if (own !== parent) return [own, ...listAncestors(parent)];
  return isWindowsPath(own) ? [own] : [];
}
