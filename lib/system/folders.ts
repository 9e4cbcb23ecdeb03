import { dirname } from "node:path";

/** A folder counts as inside itself. Paths are compared as they are spelled. */
export function isInside(path: string, folder: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

/** The path itself and each folder above it, the nearest first, without the root of the file system. */
export function listAncestors(path: string): string[] {
  return path === dirname(path) ? [] : [path, ...listAncestors(dirname(path))];
}
