import { statSync } from "node:fs";

/**
 * An id that distinguishes a folder from all others on this machine. A rename keeps it, and a copy gets a new one.
 * Inode numbers are reused, so the id includes the creation time. It is undefined if the file system does not record
 * that.
 */
export function readFolderId(path: string): string | undefined {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats?.isDirectory() && stats.birthtimeNs > 0n ? `${stats.ino}-${stats.birthtimeNs}` : undefined;
  } catch {
    // This process may not read the folder, or one of its parents has been replaced by a file.
    return undefined;
  }
}
