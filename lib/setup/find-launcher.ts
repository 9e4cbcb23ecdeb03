import { existsSync } from "node:fs";
import { asFields, asText } from "../system/json.ts";
import { installedCommand } from "../system/platform/launcher.ts";

// This matches any folder on any system, because settings copied from another machine hold that machine's path.
const LAUNCHER = /[\\/]ccrecall[\\/]app[\\/]current[\\/]bin[\\/]ccrecall(?:\.cjs)?$/;

/** How a hook or an MCP server starts an installation of ccrecall without a shell. On Windows, `program` is Node. */
interface Launch {
  program: string;
  launcher: string;
  args: string[];
}

/**
 * Reads a hook or server entry, which has either `command` and `args`, or a list of both in `command`. Returns
 * undefined if the entry starts something other than ccrecall.
 */
export function findLauncher(entry: unknown): Launch | undefined {
  const { command, args = [] } = asFields(entry);
  const [program = "", ...rest] = [command, args].flat().map(asText);
  if (LAUNCHER.test(program)) return { program, launcher: program, args: rest };
  const [script = "", ...scriptArgs] = rest;
  return script.endsWith(".cjs") && LAUNCHER.test(script) ? { program, launcher: script, args: scriptArgs } : undefined;
}

export function isThisInstall({ launcher }: Launch): boolean {
  return launcher === findLauncher(installedCommand())?.launcher;
}

export function hasLostNode({ program, launcher }: Launch): boolean {
  return program !== launcher && !existsSync(program);
}
