import type { Archive } from "./archive.ts";
import { KEY_IS_FOLDER } from "./projects.ts";

export function listKnownFolders(archive: Archive): string[] {
  return archive.json(`SELECT json_group_array(key) FROM project_keys WHERE ${KEY_IS_FOLDER}`);
}

/** Whether a session has worked in this folder's project. */
export function hasWorkIn(archive: Archive, folder: string): boolean {
  const sql = `SELECT 1 FROM slots
    WHERE place IN (SELECT id FROM places WHERE project = (SELECT project FROM project_keys WHERE key = ?))`;
  return archive.value(sql, folder) !== undefined;
}

export function listProjectFolders(archive: Archive, project: number): string[] {
  return archive.json(`SELECT json_group_array(key) FROM project_keys WHERE ${KEY_IS_FOLDER} AND project = ?`, project);
}

export function findHistoryStart(archive: Archive): number | undefined {
  return archive.value<number | null>('SELECT min("from") FROM slots') ?? undefined;
}

export function findRepositoryStamp(archive: Archive, folder: string): string | undefined {
  return archive.value("SELECT stamp FROM repositories WHERE folder = ?", folder);
}

export function saveRepositoryStamp(archive: Archive, folder: string, stamp: string): void {
  archive.run("INSERT OR REPLACE INTO repositories VALUES (?, ?)", folder, stamp);
}
