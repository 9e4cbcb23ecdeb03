import { productFolder } from "./paths.ts";
import { commandOfProduct } from "./platform/user-shell.ts";
import { findProgram } from "./programs.ts";

/**
 * The name of ccrecall in commands that we suggest to Claude. Claude Code compares it literally with a skill's
 * `allowed-tools`, so another path to the same program would need the user's approval. The skills say `ccrecall`,
 * unless `install` had to write a full path into them. In that case bin/ccrecall passes that path in
 * `CCRECALL_COMMAND`.
 */
export function ownCommand(): string {
  return process.env.CCRECALL_COMMAND || "ccrecall";
}

/** The name of ccrecall in commands for the user's own shell, where the plugin's `ccrecall` is not on the PATH. */
export function commandForUser(): string {
  return findProgram("ccrecall") ? "ccrecall" : commandOfProduct(productFolder());
}
