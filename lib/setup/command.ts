import { existsSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname } from "node:path";
import { listFolder, makeFolder, readLink, unlessMissing } from "../system/files.ts";
import { places } from "../system/places.ts";
import { findProgram } from "../system/programs.ts";
import { quoteShell } from "../system/shell.ts";

const ADD_TO_PATH = 'export PATH="$HOME/.local/bin:$PATH"';
const STARTUP_FILES: Record<string, string> = {
  zsh: "~/.zshrc",
  bash: process.platform === "darwin" ? "~/.bash_profile" : "~/.bashrc",
};

/** Links ~/.local/bin/ccrecall to the launcher, unless that name is someone else's. */
export function linkCommand(): void {
  const isAbandoned = readLink(places.command)?.endsWith("/app/current/bin/ccrecall") && !existsSync(places.command);
  if (isAbandoned) rmSync(places.command);
  if (listFolder(dirname(places.command)).includes(basename(places.command))) return;
  makeFolder(dirname(places.command));
  symlinkSync(places.launcher, places.command);
}

export function unlinkCommand(): void {
  if (isLinked()) rmSync(places.command);
}

/** What to type to run this install: `ccrecall` if the PATH leads here, else the full path. */
export function spellCommand(): string {
  const found = findProgram("ccrecall");
  const isOurs = found && realpathSync(found) === unlessMissing(() => realpathSync(places.launcher));
  return isOurs ? "ccrecall" : quoteShell(places.launcher);
}

/** How to make `ccrecall` work in a shell; undefined if it does. */
export function adviseOnPath(): string | undefined {
  if (spellCommand() === "ccrecall" || isInstalledByNpm()) return undefined;
  if (!isLinked()) return `alias ccrecall=${quoteShell(quoteShell(places.launcher))}`;
  const shell = basename(process.env.SHELL ?? "");
  if (shell === "fish") return "fish_add_path ~/.local/bin";
  return `echo '${ADD_TO_PATH}' >> ${STARTUP_FILES[shell] ?? "~/.profile"} && ${ADD_TO_PATH}`;
}

function isLinked(): boolean {
  return readLink(places.command) === places.launcher;
}

/** `npx` puts its copy on the PATH for one command only. */
function isInstalledByNpm(): boolean {
  const found = findProgram("ccrecall");
  return !!found && !found.includes("/node_modules/.bin/") && realpathSync(found).endsWith("/js/ccrecall.cjs");
}
