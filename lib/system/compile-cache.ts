import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { listFolder, PRIVATE_FOLDER } from "./files.ts";
import { productFolder } from "./paths.ts";

export const COMPILE_CACHE_FOLDER = "compile-cache";

/** Node 20 has no compile cache, and its types do not know of one. */
interface CachingModule {
  enableCompileCache?(folder: string): unknown;
}

/**
 * Lets Node 22 and newer keep the compiled form of the files that are loaded from here on. The cache lies inside the
 * running copy of the product, so only those who can change the code can change it, and it is deleted with that copy.
 */
export function enableCompileCache(): void {
  // With an import, an ordinary prompt would pay for loading node:module too.
  const { enableCompileCache: enable } = process.getBuiltinModule("node:module") as CachingModule;
  if (!enable) return;
  const root = join(productFolder(), COMPILE_CACHE_FOLDER);
  const folder = join(root, process.version);
  try {
    const isNew = mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER }) !== undefined;
    if (isNew) removeOtherVersions(root);
    enable(folder);
  } catch {
    // A copy that this user cannot write to runs without a cache.
  }
}

function removeOtherVersions(root: string): void {
  for (const name of listFolder(root).filter((name) => name !== process.version)) {
    rmSync(join(root, name), { recursive: true, force: true });
  }
}
