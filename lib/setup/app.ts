import { createHash, randomUUID } from "node:crypto";
import { chmodSync, existsSync, lstatSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, isAbsolute, join } from "node:path";
import { COMPILE_CACHE_FOLDER } from "../system/compile-cache.ts";
import { listFolder } from "../system/files.ts";
import { paths, productFolder } from "../system/paths.ts";
import { places } from "../system/places.ts";
import { currentApp, type InstalledFor } from "../system/platform/current-app.ts";
import { replaceFile } from "../system/replace-file.ts";
import { readFileSync } from "../system/retrying-fs.ts";
import { quoteShell } from "../system/shell.ts";

type Files = Map<string, Buffer>;

const PRIVATE_PROGRAM = 0o700;
const PROGRAMS = ["bin/ccrecall", "js/ccrecall.cjs"];
const VERSION_LENGTH = 12;
/** These are written into an installed copy later, so they are left out of its version hash. */
const ADDED_LATER = [basename(places.spelling), COMPILE_CACHE_FOLDER];

/** Copies the running product to `app/<hash of its content>/` and points `current` at it in one step. */
export function installApp(): void {
  const files = readFiles(productFolder()).set("installed.sh", Buffer.from(describeInstall()));
  const version = hashFiles(files);
  const folder = join(paths.app, version);
  writeFiles(folder, files);

  const previous = currentApp.readVersion();
  currentApp.switchTo(version, readInstalledFor());
  if (previous === version) return;
  // The previous version stays, because a worker that started before the switch still loads its modules.
  const outdated = listFolder(paths.app).filter((name) => !["current", version, previous].includes(name));
  // What cannot be removed now is removed by the next update.
  for (const name of outdated) discard(join(paths.app, name));
}

/** Removes every installed copy. Returns false if some files could not be removed. */
export function removeApp(): boolean {
  return !existsSync(paths.app) || discard(paths.app);
}

/** The copy of the product that the installed hooks and command run. */
export function locateInstalledProduct(): string {
  return join(paths.app, currentApp.readVersion() ?? "current");
}

function readInstalledFor(): InstalledFor {
  const named = process.env.CLAUDE_CONFIG_DIR;
  // Claude Code names its keychain entry after the variable's exact spelling.
  return { config: named && isAbsolute(named) ? named : paths.claude, home: named ? "" : homedir() };
}

/** The variables that bin/ccrecall reads. */
function describeInstall(): string {
  const { config, home } = readInstalledFor();
  const variables = { installed_node: process.execPath, installed_config: config, installed_home: home };
  return Object.entries(variables)
    .map(([name, value]) => `${name}=${quoteShell(value)}\n`)
    .join("");
}

function readFiles(folder: string): Files {
  return new Map(listFiles(folder).map((name) => [name, readFileSync(join(folder, name))]));
}

function listFiles(root: string, path = ""): string[] {
  if (ADDED_LATER.includes(path)) return [];
  if (statSync(join(root, path)).isFile()) return [path];
  return readdirSync(join(root, path)).flatMap((name) => listFiles(root, join(path, name)));
}

function hashFiles(files: Files): string {
  const hash = createHash("sha256");
  for (const [name, content] of [...files].sort(([a], [b]) => (a < b ? -1 : 1))) {
    hash.update(`${name}\0${content.length}\0`).update(content);
  }
  return hash.digest("hex").slice(0, VERSION_LENGTH);
}

/** Writes only the files that differ, since a running process may hold the others open. */
function writeFiles(folder: string, files: Files): void {
  const present: Files = existsSync(folder) ? readFiles(folder) : new Map();
  for (const name of present.keys()) if (!files.has(name)) discard(join(folder, name));
  for (const [name, content] of files) {
    if (!present.get(name)?.equals(content)) replaceFile(join(folder, name), content);
    if (PROGRAMS.includes(name)) chmodSync(join(folder, name), PRIVATE_PROGRAM);
  }
}

/**
 * Deletes as much as it can, and returns whether everything is gone. Windows refuses to delete a library that a process
 * has loaded, such as SQLite, but does allow moving it to the temporary folder.
 */
function discard(path: string): boolean {
  const isFolder = lstatSync(path, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder && listFolder(path).filter((name) => !discard(join(path, name))).length > 0) return false;
  return (
    succeeds(() => rmSync(path, { recursive: true, force: true })) ||
    succeeds(() => renameSync(path, join(tmpdir(), `ccrecall-${randomUUID()}.tmp`)))
  );
}

function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}
