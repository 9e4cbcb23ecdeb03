import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { listFolder, PRIVATE_FOLDER } from "./files.ts";
import { productFolder } from "./paths.ts";

export const COMPILE_CACHE_FOLDER = "compile-cache";

/** Node 20 has no compile cache, so its type definitions lack this function. */
interface CachingModule {
  enableCompileCache?(folder: string): unknown;
}

/**
 * Lets Node 22 and newer cache the compiled code of the files that are loaded from here on. The cache is inside the
 * running copy of the product, so it is as protected as the code itself, and is deleted with that copy.
 */
export function enableCompileCache(): void {
  // A static import would load node:module for every prompt, even those that need no search.
  const { enableCompileCache: enable } = process.getBuiltinModule("node:module") as CachingModule;
  if (!enable) return;
  const root = join(productFolder(), COMPILE_CACHE_FOLDER);
  const folder = join(root, process.version);
  try {
    const isNew = mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER }) !== undefined;
    if (isNew) removeOtherVersions(root);
    enable(folder);
  } catch {
    // If this user cannot write to the product's folder, it runs without a cache.
  }
}

function removeOtherVersions(root: string): void {
  for (const name of listFolder(root).filter((name) => name !== process.version)) {
    rmSync(join(root, name), { recursive: true, force: true });
  }
}
