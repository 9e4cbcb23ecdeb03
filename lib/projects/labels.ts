import type { Archive } from "../archive/archive.ts";
import { listProjects } from "../archive/projects.ts";

/**
 * Chooses a unique label. The first project with a name keeps it, because the log already uses it. A later one is
 * prefixed with its owner or parent folder. `own` is the project that is being renamed, if any. `preferred` is the
 * project's label in an imported log.
 */
export function chooseLabel(
  archive: Archive,
  name: string,
  key: string,
  { own, preferred }: { own?: number; preferred?: string },
): string {
  const others = listProjects(archive).filter(({ id }) => id !== own);
  const taken = new Set(others.flatMap(({ label, aliases }) => [label, ...aliases]));
  const above = key.split("/").slice(0, -1).filter(Boolean);
  const labels = [preferred ?? name, name, ...above.map((_, depth) => [...above.slice(-1 - depth), name].join("/"))];
  return labels.find((label) => !taken.has(label)) ?? `${name} (${taken.size})`;
}
