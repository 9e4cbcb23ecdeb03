import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { listFolder } from "../system/files.ts";
import { findProgram, splitPath } from "../system/programs.ts";
import { readPathAtInstall } from "./environment.ts";
import { type ProgramCall, type ProgramResult, runProgram } from "./run-program.ts";

/** Where installers and version managers put programs, under the home folder. `*` stands for a version of Node. */
const USUAL_FOLDERS = [
  ".local/bin",
  ".claude/local",
  ".npm-global/bin",
  "AppData/Roaming/npm",
  "AppData/Local/Microsoft/WinGet/Links",
  ".bun/bin",
  ".volta/bin",
  ".nvm/versions/node/*/bin",
  ".local/share/fnm/node-versions/*/installation/bin",
  "Library/Application Support/fnm/node-versions/*/installation/bin",
  ".fnm/node-versions/*/installation/bin",
  ".local/share/mise/installs/node/*/bin",
  ".asdf/installs/nodejs/*/bin",
];

/** Finds a program even with the bare PATH of the daily job, and after an upgrade has moved it. */
export function locateProgram(name: string): string | undefined {
  return (
    findProgram(name) ??
    findProgram(name, [...splitPath(readPathAtInstall()), ...USUAL_FOLDERS.flatMap(expandVersions)])
  );
}

/**
 * Runs the program, if one was found. A program from npm is a script that needs `node`, so Node is added to the PATH.
 */
export async function runLocated(file: string | undefined, call: Omit<ProgramCall, "file">): Promise<ProgramResult> {
  if (!file) return { ending: "missing", stdout: "", stderr: "" };
  const PATH = [call.env.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter);
  return runProgram({ ...call, file, env: { ...call.env, PATH } });
}

/** Replaces the `*` with each installed version, the newest first. */
function expandVersions(pattern: string): string[] {
  const [start = "", rest] = pattern.split("*");
  const folder = join(homedir(), start);
  if (rest === undefined) return [folder];
  const versions = listFolder(folder).sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  return versions.map((version) => join(folder, version, rest));
}
