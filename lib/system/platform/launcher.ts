import { realpathSync } from "node:fs";
import { places } from "../places.ts";
import { quoteShell } from "../shell.ts";

/** A program and its arguments, to be started without a shell. */
export interface Invocation {
  command: string;
  args: string[];
}

/**
 * The command that runs the installed copy with these arguments, on the Claude Code folder that it was installed in.
 */
export function installedCommand(...args: string[]): Invocation {
  if (process.platform !== "win32") return { command: places.launcher, args };
  // On Windows only an .exe starts without a shell. Node's real path is used, because a version manager's link may be
  // removed when its terminal closes.
  return { command: realpathSync(process.execPath), args: [`${places.launcher}.cjs`, ...args] };
}

/** The fields of an entry in settings.json that runs one of the installed hooks. */
export function installedHook(name: string): { command: string; args?: string[] } {
  // On Windows the hook runs without a shell, which could be either Git Bash or PowerShell. Elsewhere it is a shell
  // command, which also works in versions of Claude Code that do not support `args`.
  if (process.platform === "win32") return installedCommand("hook", name);
  return { command: `${quoteShell(places.launcher)} hook ${name} || true` };
}

/** What Claude types to run the installed copy without the PATH. On Windows, Git Bash and PowerShell both accept it. */
export function spellLauncher(): string {
  if (process.platform !== "win32") return quoteShell(places.launcher);
  const path = `${places.launcher}.cjs`.replaceAll("\\", "/");
  return /['‘’]/.test(path) ? `node "${path}"` : `node '${path}'`;
}
