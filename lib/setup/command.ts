import { spellLauncher } from "../system/platform/launcher.ts";
import { pathCommand } from "../system/platform/path-command.ts";
import { findProgram } from "../system/programs.ts";

/** The command that runs this installation: `ccrecall` if the PATH leads to it, and otherwise its full path. */
export function spellCommand(): string {
  const found = findProgram("ccrecall");
  return found && pathCommand.leadsHere(found) ? "ccrecall" : spellLauncher();
}

/** How to make `ccrecall` work in a shell; undefined if it does. */
export function adviseOnPath(): string | undefined {
  const found = findProgram("ccrecall");
  return found && (pathCommand.leadsHere(found) || pathCommand.isFromNpm(found)) ? undefined : pathCommand.advise();
}
