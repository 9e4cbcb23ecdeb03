import { createHash } from "node:crypto";
import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { COMPILE_CACHE_FOLDER } from "../system/compile-cache.ts";
import { listFolder, makeFolder, PRIVATE_FILE, readLink } from "../system/files.ts";
import { paths, productFolder } from "../system/paths.ts";
import { places } from "../system/places.ts";
import { quoteShell } from "../system/shell.ts";

type Files = Map<string, Buffer>;

const PRIVATE_PROGRAM = 0o700;
const PROGRAMS = ["bin/ccrecall", "js/ccrecall.cjs"];
const VERSION_LENGTH = 12;
/** These are written into a copy of the product later, and are no part of its version. */
const ADDED_LATER = [basename(places.spelling), COMPILE_CACHE_FOLDER];

/** Copies the running product to `app/<hash of its content>/` and points `current` at it in one step. */
export function installApp(): void {
  const files = readFiles(productFolder()).set("installed.sh", Buffer.from(describeInstall()));
  const version = hashFiles(files);
  const folder = join(paths.app, version);
  if (!existsSync(folder) || hashFiles(readFiles(folder)) !== version) writeFiles(folder, files);

  const previous = readLink(places.currentApp);
  if (previous === version) return;
  switchTo(version);
  // A worker that started before the switch still loads its parts from the previous version.
  const outdated = listFolder(paths.app).filter((name) => !["current", version, previous].includes(name));
  for (const name of outdated) rmSync(join(paths.app, name), { recursive: true, force: true });
}

export function removeApp(): void {
  rmSync(paths.app, { recursive: true, force: true });
}

/** The variables that bin/ccrecall reads. */
function describeInstall(): string {
  const named = process.env.CLAUDE_CONFIG_DIR;
  const variables = {
    installed_node: process.execPath,
    // Claude Code names its keychain entry after the variable's exact spelling.
    installed_config: named && isAbsolute(named) ? named : paths.claude,
    installed_home: named ? "" : homedir(),
  };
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

function writeFiles(folder: string, files: Files): void {
  const draft = `${folder}.${process.pid}`;
  for (const [name, content] of files) {
    makeFolder(dirname(join(draft, name)));
    writeFileSync(join(draft, name), content, { mode: PROGRAMS.includes(name) ? PRIVATE_PROGRAM : PRIVATE_FILE });
  }
  rmSync(folder, { recursive: true, force: true });
  renameSync(draft, folder);
}

function switchTo(version: string): void {
  const draft = `${places.currentApp}.${process.pid}`;
  symlinkSync(version, draft);
  // A backup tool that follows links leaves a folder here, which a link cannot be renamed over.
  if (!readLink(places.currentApp)) rmSync(places.currentApp, { recursive: true, force: true });
  renameSync(draft, places.currentApp);
}
