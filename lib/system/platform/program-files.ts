import { basename, extname, join } from "node:path";

const IS_WINDOWS = process.platform === "win32";
/**
 * PATHEXT also lists scripts such as `.js`, which are left out because Windows would open them with another program.
 */
const RUNNABLE = [".com", ".exe", ".bat", ".cmd"];

/** The files that this path may stand for, in the order in which a shell tries them. */
export function listProgramFiles(path: string): string[] {
  if (!IS_WINDOWS || RUNNABLE.includes(extname(path).toLowerCase())) return [path];
  const preferred = process.env.PATHEXT?.toLowerCase().split(";") ?? RUNNABLE;
  return preferred.filter((extension) => RUNNABLE.includes(extension)).map((extension) => path + extension);
}

/** A batch file gets its arguments through cmd.exe. */
export function isBatchFile(path: string): boolean {
  return /\.(?:bat|cmd)$/i.test(path);
}

/** What a user types to run this file: `claude` for `claude.cmd`. */
export function nameProgram(path: string): string {
  return basename(path, IS_WINDOWS ? extname(path) : "");
}

/** The full path of one of Windows' own programs, so that neither the PATH nor the current folder can replace it. */
export function locateWindowsProgram(name: string): string {
  return join(process.env.SystemRoot ?? "C:\\Windows", "System32", `${name}.exe`);
}
