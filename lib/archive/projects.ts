import { unique } from "../system/collections.ts";
import { isWindowsPath, toStoredPath } from "../system/folders.ts";
import type { Archive } from "./archive.ts";
import { isEverything, type Scope, slotsInScope } from "./scope.ts";

export interface Project {
  id: number;
  /** Its folder's name. */
  name: string;
  /** The name, made longer if an older project has it too. */
  label: string;
  /** As git reported it. Remotes seen only in transcripts are among the keys. */
  remote: string | null;
  /** When the archive first saw it. */
  created: number;
}

export interface NamedProject extends Project {
  /** The remotes and folders that lead to it. */
  keys: string[];
  /** Former labels and folders, and the names of parts such as submodules. The log and the privacy lists may use them. */
  aliases: string[];
}

export interface Place {
  id: number;
  cwd: string;
  branch: string;
  root: string;
  project: number;
  /** The project's. */
  label: string;
}

const PLACES = "SELECT places.*, label FROM places JOIN projects ON projects.id = project";

export function getPlace(archive: Archive, id: number): Place {
  return archive.get(`${PLACES} WHERE places.id = ?`, id) as Place;
}

export function listPlaces(archive: Archive): Place[] {
  const fields = "'id', id, 'cwd', cwd, 'branch', branch, 'root', root, 'project', project, 'label', label";
  return archive.json(`SELECT json_group_array(json_object(${fields})) FROM (${PLACES})`);
}

/** The label of each project, by its id. */
export function listLabels(archive: Archive): Map<number, string> {
  return new Map(archive.json("SELECT json_group_array(json_array(id, label)) FROM projects"));
}

/** A project's other keys are remotes. */
export const KEY_IS_FOLDER = "(key GLOB '/*' OR key GLOB '[A-Z]:/*')";

export function findPlaceByCwd(archive: Archive, cwd: string): Place | undefined {
  const [is, value] = matchPath(cwd);
  return archive.get(`${PLACES} WHERE cwd ${is} ? ORDER BY places.id DESC LIMIT 1`, value);
}

export function ensurePlace(archive: Archive, cwd: string, branch: string, root: string, project: number): Place {
  const id =
    archive.value<number>("SELECT id FROM places WHERE (cwd, branch, project) = (?, ?, ?)", cwd, branch, project) ??
    archive.value<number>("INSERT INTO places VALUES (NULL, ?, ?, ?, ?) RETURNING id", cwd, branch, root, project);
  return getPlace(archive, id as number);
}

export function getProject(archive: Archive, id: number): Project {
  return archive.get("SELECT * FROM projects WHERE id = ?", id) as Project;
}

/** The one that git reported comes first. */
export function listRemotes(archive: Archive, project: number): string[] {
  const sql = `SELECT key FROM project_keys JOIN projects ON id = project
    WHERE project = ? AND NOT ${KEY_IS_FOLDER} ORDER BY key IS NOT remote, key`;
  return archive.all<{ key: string }>(sql, project).map(({ key }) => key);
}

export function findProjectByKey(archive: Archive, key: string): Project | undefined {
  const [is, value] = matchPath(key);
  return archive.get(`SELECT projects.* FROM project_keys JOIN projects ON id = project WHERE key ${is} ?`, value);
}

/** The operator and value that find a folder. Windows ignores letter case, and SQLite's NOCASE knows only ASCII. */
function matchPath(path: string): [operator: string, value: string] {
  if (!isWindowsPath(path)) return ["=", path];
  return [
    "GLOB",
    toStoredPath(path).replace(/[\p{L}[*?]/gu, (sign) => `[${sign}${sign.toLowerCase()}${sign.toUpperCase()}]`),
  ];
}

/** Each with its keys, remotes before folders. */
export function listProjects(archive: Archive): NamedProject[] {
  const sql = `SELECT projects.*, json_group_array(key ORDER BY ${KEY_IS_FOLDER}, key) FILTER (WHERE key NOT NULL) AS keys
    FROM projects LEFT JOIN project_keys ON project = id GROUP BY id`;
  return archive
    .all<Project & { keys: string; aliases?: string }>(sql)
    .map((row) => ({ ...row, keys: JSON.parse(row.keys), aliases: row.aliases?.split("\n") ?? [] }));
}

/** Its label, keys and aliases. */
export function listAllNames({ label, keys, aliases }: NamedProject): string[] {
  return [label, ...keys, ...aliases];
}

export function listLoggedProjects(archive: Archive): string[] {
  const sql = "SELECT DISTINCT project FROM notes WHERE project NOT NULL ORDER BY project";
  return archive.all<{ project: string }>(sql).map(({ project }) => project);
}

export function listAliases(archive: Archive, id: number): string[] {
  return archive.value<string | null>("SELECT aliases FROM projects WHERE id = ?", id)?.split("\n") ?? [];
}

export function addAliases(archive: Archive, id: number, names: string[]): void {
  const aliases = unique([...listAliases(archive, id), ...names]).join("\n");
  archive.run("UPDATE projects SET aliases = ? WHERE id = ?", aliases || null, id);
}

export function createProject(archive: Archive, name: string, label: string): Project {
  return archive.get(
    "INSERT INTO projects (name, label, created) VALUES (?, ?, ?) RETURNING *",
    name,
    label,
    Date.now(),
  ) as Project;
}

export function saveProject(archive: Archive, { id, name, label, remote }: Project): void {
  const former = getProject(archive, id).label;
  if (former !== label) addAliases(archive, id, [former]);
  archive.run("UPDATE projects SET (name, label, remote) = (?, ?, ?) WHERE id = ?", name, label, remote, id);
}

export function assignKey(archive: Archive, key: string, project: number): void {
  const former = findProjectByKey(archive, key)?.id;
  if (former && former !== project) addAliases(archive, former, [key]);
  archive.run("INSERT OR REPLACE INTO project_keys VALUES (?, ?)", key, project);
}

export function mergeProject(archive: Archive, from: number, into: number): void {
  const { label, remote } = getProject(archive, from);
  archive.run("UPDATE project_keys SET project = ? WHERE project = ?", into, from);
  archive.run("UPDATE folders SET project = ? WHERE project = ?", into, from);
  const hasWork = archive.run("UPDATE places SET project = ? WHERE project = ?", into, from) > 0;
  addAliases(archive, into, [...listAliases(archive, from), ...(hasWork ? [label] : [])]);
  archive.run("UPDATE projects SET remote = coalesce(remote, ?) WHERE id = ?", remote, into);
  archive.run("DELETE FROM projects WHERE id = ?", from);
}

/** The branches that the text, in lower case, holds. Names of one word, such as "main", say too little. */
export function findBranchesIn(archive: Archive, text: string): string[] {
  const sql =
    "SELECT DISTINCT lower(branch) AS name FROM places WHERE branch GLOB '*[/_-]*' AND instr(?, lower(branch))";
  return archive.all<{ name: string }>(sql, text).map(({ name }) => name);
}

/** For each project with work in scope: how many sessions, and the time of the latest event. */
export function listProjectActivity(archive: Archive, scope: Scope): Map<number, { sessions: number; last: number }> {
  // Reading all slots in their own order takes a third of the time that the index of their times does.
  const sql = `SELECT project, count(DISTINCT session) AS sessions, max("from"), lastEvent
    FROM slots JOIN places ON places.id = place WHERE ${isEverything(scope) ? "true" : slotsInScope(scope)} GROUP BY project`;
  const rows = archive.all<{ project: number; sessions: number; last: number }>(
    `SELECT project, sessions, time AS last FROM (${sql}) JOIN events ON id = lastEvent`,
  );
  return new Map(rows.map((row) => [row.project, row]));
}
