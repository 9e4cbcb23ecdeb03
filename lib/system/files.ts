import {
  accessSync,
  closeSync,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  readSync,
  statSync,
} from "node:fs";
import { dirname } from "node:path";
import { hasCode } from "./errors.ts";
import { paths } from "./paths.ts";
import { appendFileSync, openSync, readFileSync, writeFileSync } from "./retrying-fs.ts";

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

/**
 * Node's `recursive` option is not used, because it loops forever under a folder that allows no children, such as
 * /proc.
 */
export function makeFolder(path: string): void {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  makeFolder(dirname(path));
  try {
    mkdirSync(path, { mode: PRIVATE_FOLDER });
  } catch (error) {
    // Another process may have just created it.
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw error;
  }
  if (path === paths.data) hideFromGit();
}

/** Claude Code's folder may be in a dotfiles repository, where `git add -A` would stage the archive. */
export function hideFromGit(): void {
  if (!existsSync(paths.gitignore)) writeFileSync(paths.gitignore, "*\n", { mode: PRIVATE_FILE });
}

/** The file's text, byte-order mark included; undefined if there is no such file. */
export function readText(path: string): string | undefined {
  return readAsUtf8(path)?.toString();
}

/**
 * Converts UTF-16 to UTF-8, and leaves other bytes as they are. The `>` of Windows PowerShell writes UTF-16, and
 * Notepad can too.
 */
export function readAsUtf8(path: string): Buffer | undefined {
  // Missing settings files are read very often, and an exception costs ten times as much as this `stat`.
  const bytes = unlessMissing(() => statSync(path, { throwIfNoEntry: false }) && readFileSync(path));
  const encoding = bytes && findUtf16(bytes);
  return encoding ? Buffer.from(new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes)) : bytes;
}

/**
 * Appends whole lines in one write, in the file's own encoding. If a crash left the last line incomplete, it is ended
 * first.
 */
export function appendLines(path: string, lines: string, { flush = false } = {}): void {
  // The first two bytes show the encoding, and the last two show whether the file ends in a line break.
  const present = unlessMissing(() => readEnds(path, 2)) ?? Buffer.of();
  const encoding = findUtf16(present);
  const encode = (text: string): Buffer => {
    const bytes = Buffer.from(text, encoding ? "utf16le" : "utf8");
    return encoding === "utf-16be" ? bytes.swap16() : bytes;
  };
  const newline = encode("\n");
  const isEnded = present.length === 0 || present.subarray(-newline.length).equals(newline);
  makeFolder(dirname(path));
  appendFileSync(path, encode(isEnded ? lines : `\n${lines}`), { mode: PRIVATE_FILE, flush });
}

/** Up to `count` bytes from a file's start, followed by as many from just before `end`, which defaults to its size. */
export function readEnds(path: string, count: number, end?: number): Buffer {
  const file = openSync(path, "r");
  try {
    const size = end ?? fstatSync(file).size;
    const length = Math.min(size, count);
    const ends = Buffer.alloc(2 * length);
    readSync(file, ends, 0, length, 0);
    readSync(file, ends, length, length, size - length);
    return ends;
  } finally {
    closeSync(file);
  }
}

function findUtf16([first, second]: Buffer): "utf-16le" | "utf-16be" | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : undefined;
}

/** The names in a folder; none if there is no such folder. */
export function listFolder(path: string): string[] {
  return unlessMissing(() => readdirSync(path)) ?? [];
}

export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, "ENOENT") || hasCode(error, "ENOTDIR")) return undefined;
    throw error;
  }
}

/** Changes whenever the file does; undefined if there is no such file. */
export function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.ino}:${stats.size}:${stats.mtimeMs}`;
}

export function isAllowed(path: string, access: number): boolean {
  try {
    accessSync(path, access);
    return true;
  } catch {
    return false;
  }
}

/** Where a symlink points; undefined for anything else. */
export function readLink(path: string): string | undefined {
  return unlessMissing(() => lstatSync(path))?.isSymbolicLink() ? readlinkSync(path) : undefined;
}

/** A link's target may be on a drive that is unplugged, so a broken link must not be taken for a deleted file. */
export function refuseBrokenLink(path: string): void {
  if (readLink(path) && !existsSync(path))
    throw new Error(`${path} links to ${readLink(path)}, which does not exist. Restore that, or remove the link.`);
}
