import { copyFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const IS_WINDOWS = process.platform === "win32";

/**
 * Puts this Node in a folder that will be the whole PATH. It is copied on Windows, where symlinks need special rights.
 */
export function addNode(folder: string): void {
  if (IS_WINDOWS) copyFileSync(process.execPath, join(folder, "node.exe"));
  else symlinkSync(process.execPath, join(folder, "node"));
}

/**
 * Adds a Node script that starts with `#!` to that folder. Windows ignores that line, so it also gets a `.cmd` shim.
 */
export function addScript(folder: string, name: string, source: string): void {
  writeFileSync(join(folder, name), source, { mode: 0o700 });
  if (IS_WINDOWS) writeFileSync(join(folder, `${name}.cmd`), `@"%~dp0node.exe" "%~dp0${name}" %*\r\n`);
}

/** The variables that make this folder the home and temporary folder, and those that Windows programs need to start. */
export function listHomeVariables(root: string): Record<string, string> {
  if (!IS_WINDOWS) return { HOME: root, TMPDIR: root, XDG_RUNTIME_DIR: root };
  const { SystemRoot = "", ComSpec = "", PATHEXT = "" } = process.env;
  const folders = { HOME: root, USERPROFILE: root, APPDATA: root, LOCALAPPDATA: root, TEMP: root, TMP: root };
  return { ...folders, SystemRoot, ComSpec, PATHEXT };
}
