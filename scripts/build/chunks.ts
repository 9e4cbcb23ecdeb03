import { join, resolve } from "node:path";
import type { ChunkingContext, CodeSplittingOptions } from "rolldown";

const ROOT = resolve(import.meta.dirname, "../..");

/**
 * The bundler makes a file for each set of commands that share a module, so that `search` would load dozens of small
 * files. Finding and reading those takes longer than running them. This puts them into a few: what every command
 * loads, ranking, the rest of `search`, which most other commands need too, and redaction.
 */
export function groupCommandModules(): CodeSplittingOptions {
  let groups: Map<string, string> | undefined;
  const name = (id: string, context: ChunkingContext): string | undefined => {
    groups ??= assignGroups(context);
    return groups.get(id);
  };
  return { includeDependenciesRecursively: false, groups: [{ name, debugName: "commands" }] };
}

/** The first group that a module is given counts. */
function assignGroups(context: ChunkingContext): Map<string, string> {
  const groups = new Map<string, string>();
  const assign = (entry: string, choose: (id: string) => string): void => {
    for (const id of listImports(join(ROOT, entry), context)) if (!groups.has(id)) groups.set(id, choose(id));
  };
  // This part runs before the compile cache is on.
  assign("lib/system/compile-cache.ts", () => "start");
  assign("scripts/cli/main.ts", () => "main");
  assign("lib/operations/search.ts", (id) => {
    // A module that imports ranking stays out of "common", so that no two files import each other.
    return [...listImports(id, context)].some(isRanking) ? "recall" : "common";
  });
  assign("lib/redact/redact.ts", () => "redact");
  return groups;
}

/** Dates are read by every command that has `--since`. */
function isRanking(id: string): boolean {
  return id.startsWith(join(ROOT, "lib/recall/")) && !id.startsWith(join(ROOT, "lib/recall/dates"));
}

/** The module and all that it imports statically, directly or not. */
function listImports(entry: string, context: ChunkingContext): Set<string> {
  const ids = new Set([entry]);
  for (const id of ids) for (const imported of context.getModuleInfo(id)?.importedIds ?? []) ids.add(imported);
  return ids;
}
