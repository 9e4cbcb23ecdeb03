import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { readHead } from "../projects/head.ts";
import { FORGOTTEN } from "../redact/fingerprint.ts";
import { maskForgotten, reloadForgotten } from "../redact/forgotten.ts";
import { remember, unique } from "../system/collections.ts";
import {
  fromMountedDrive,
  isAbsolute,
  isInside,
  isSamePath,
  isWindowsPath,
  join,
  listAncestors,
  resolve,
  toStoredPath,
} from "../system/folders.ts";
import { readRealPath } from "../system/platform/real-path.ts";
import { dropInvisible } from "../text/invisible.ts";
import { findHashedParts, isHashed } from "./hashed-items.ts";

const HOME = /^(?:~|\$HOME|\$\{HOME\}|\$(?:env:)?USERPROFILE|\$\{(?:env:)?USERPROFILE\}|%USERPROFILE%)(?=[\\/]|$)/i;
/** A drive in an item, as `c:`, `/c`, `/mnt/c` or `/cygdrive/c`. */
const DRIVE = /^(?:([a-z]):|(?:\/mnt|\/cygdrive)?\/([a-z]))(?=\/|$)/;
/** The scheme, user and port of `ssh://git@host:22/path`, or the user and colon of `git@host:path`. */
const REMOTE = /^(?:[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?(?:[:/]|$)|(?:[^/]*@)?([\w.-]+):\/?)/i;
const WILDCARDS: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };

const patterns = new Map<string, RegExp>();

/** Whether any of these names, folders or remotes is on the list, whose items come from `spellOut`. */
export function isListed(list: string[], keys: (string | undefined)[]): boolean {
  return keys.some((key) => key && list.some((item) => matches(item, fold(key))));
}

/** Expands a list item into every form in which the archive may have stored it. This does not run git. */
export function spellOut(typed: string): string[] {
  if (isHashed(typed.trim())) return [typed.trim()];
  const path = toStoredPath(expandHome(typed.trim().replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, ""))).replaceAll("\\", "/");
  const item = (isAbsolute(path) ? path : path.replace(/^[*?]:\//, "/").replace(REMOTE, "$1$2/"))
    .replace(/^(?:\.\.?\/)+(?=[^/])/, "**/")
    .replace(/\/?(?:\.git)?\/*$/, "");
  // A colon may also be part of a name.
  const name = /^[^/@]*:[^/]*$/.test(typed) ? typed.trim() : "";
  const forms = isAbsolute(item)
    ? listReadings(item.replace(/(?<=.)(?:\/\*+)+$/, "")).flatMap(spellOutFolder)
    : [item, name];
  // `forget --match` masks the stored names that an item is compared with.
  reloadForgotten();
  return unique(forms.filter(Boolean).flatMap((form) => [fold(form), maskForgotten(fold(form))]));
}

export function expandHome(path: string): string {
  return path.replace(HOME, () => toStoredPath(homedir()));
}

/** A folder that was masked by `forget --match` may have lost its leading slash. */
export function mayBeFolder(item: string): boolean {
  return isAbsolute(item) || item.startsWith(FORGOTTEN) || isHashed(item, "folder");
}

/** The path with its symlinks followed, as far as it exists. */
export function followLinks(path: string): string {
  const existing = listAncestors(path).find(existsSync);
  const [real] = existing ? readQuietly((each) => [readRealPath(each)], existing) : [];
  return real ? join(real, toStoredPath(path).slice(existing?.length)) : path;
}

/** If the home folder is a dotfiles repository, the folders below it do not all become one project. */
export function isRepositoryTop(folder: string): boolean {
  return existsSync(join(folder, ".git")) && !isSamePath(followLinks(folder), followLinks(homedir()));
}

function matches(item: string, key: string): boolean {
  const forms = isHashed(item) ? findHashedParts(item, key) : [item];
  return forms.some((form) => remember(patterns, form, () => compile(form)).test(key));
}

/** Normalises text for comparison. Invisible characters are removed, as they are from stored names. */
function fold(text: string): string {
  return dropInvisible(text).replaceAll("\\", "/").normalize("NFC").toLowerCase();
}

/**
 * A folder matches everything below it, and so does a host or an item with several parts. A name matches any path or
 * remote that ends in it.
 */
function compile(item: string): RegExp {
  const body = toPattern(item);
  if (isAbsolute(item)) return new RegExp(`^(?:${listFolderPatterns(item).join("|")})(?:/|$)`, "u");
  if (item.includes("/")) return new RegExp(`(?:^|/)${body}(?:/|$)`, "u");
  const mayLead = item.includes(".") || mayBeFolder(item);
  return new RegExp(`(?:^|/)${body}$${mayLead ? `|^${body}/` : ""}`, "u");
}

/** A drive may be recorded in any of its spellings. A folder without a drive matches on every drive. */
function listFolderPatterns(item: string): string[] {
  const [prefix, native, mounted] = item.match(DRIVE) ?? [];
  const onAnyDrive = `(?:[a-z]:)?${toPattern(item)}`;
  if (!prefix) return [onAnyDrive];
  const [letter, rest] = [native ?? mounted, toPattern(item.slice(prefix.length).replace(/\/$/, ""))];
  return [onAnyDrive, `(?:${letter}:|(?:/mnt|/cygdrive)?/${letter})${rest}`];
}

function toPattern(item: string): string {
  return item.replace(/\*\*\/?|[*?\\^$.+()[\]{}|]/g, (sign) => WILDCARDS[sign] ?? `\\${sign}`);
}

/** `//a/b` is a share on Windows and `/a/b` elsewhere. On Windows, `/c/work` is `C:/work`. */
function listReadings(folder: string): string[] {
  const onWindows = isWindowsPath(homedir()) ? fromMountedDrive(folder) : toStoredPath(folder);
  return unique([resolve("/", folder), ...(isWindowsPath(onWindows) || folder.startsWith("//") ? [onWindows] : [])]);
}

/**
 * Adds the folder's real path, which is what agents record. A folder in a repository stands for the whole repository,
 * because commits and summaries cannot be hidden for only a part of one.
 */
function spellOutFolder(folder: string): string[] {
  const real = unique([folder, folder.normalize("NFC"), folder.normalize("NFD")]).map(followLinks);
  return unique([folder, ...real]).flatMap((each) => {
    const top = listAncestors(each).find((above) => isSamePath(above, homedir()) || isRepositoryTop(above));
    return top && !isSamePath(top, homedir())
      ? [top, ...readQuietly(findClone, top)]
      : [each, ...readQuietly(listLinked, each)];
  });
}

/** The clone that a worktree belongs to. */
function findClone(top: string): string[] {
  const [, clone] = readHead(top)?.gitFolder.match(/^(.+?)(?:\/\.git|\/\.bare)?\/worktrees\/[^/]+$/) ?? [];
  return clone ? [clone] : [];
}

/** The targets of the symlinks in a folder, since a folder of projects may hold links to them. */
function listLinked(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink())
    .map(({ name }) => followLinks(join(folder, name)))
    .filter((target) => !isInside(followLinks(folder), target));
}

/** A folder that is missing or unreadable still matches its own path. */
function readQuietly(read: (folder: string) => string[], folder: string): string[] {
  try {
    return read(folder);
  } catch {
    return [];
  }
}
