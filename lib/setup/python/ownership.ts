import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { paths } from "../../system/paths.ts";

const HOOK_SCRIPTS = ["scripts/work-timeline.py", "hooks/recall-gate.py", "scripts/check-update.sh"];
// A name such as check-update.sh is common, so it counts only inside Claude Code's folder, in any of these spellings.
const HOOK_FOLDERS = [paths.claude, "~/.claude", "$CLAUDE_CONFIG_DIR"];
const JOB_SCRIPT = "/scripts/work-timeline";

/** Whether this command from settings.json runs the Python tool. */
export function isPythonHook(command: string): boolean {
  return HOOK_FOLDERS.some((folder) =>
    HOOK_SCRIPTS.some((script) => `${simplify(command)} `.includes(`${simplify(`${folder}/${script}`)} `)),
  );
}

/**
 * Whether this cron line or plist of the Python tool works on our Claude Code folder. Its `CLAUDE_CONFIG_DIR` decides,
 * or else the location of its script. A job with neither works on the default folder.
 */
export function isJobOfThisFolder(job: string): boolean {
  const mentions = (words: string): boolean => `${simplify(job)} `.includes(simplify(words));
  const folders = [paths.claude, realpathSync(paths.claude)];
  if (mentions("CLAUDE_CONFIG_DIR ")) return folders.some((folder) => mentions(`CLAUDE_CONFIG_DIR ${folder} `));
  if (mentions(JOB_SCRIPT)) return folders.some((folder) => mentions(` ${folder}${JOB_SCRIPT}`));
  return folders.includes(join(homedir(), ".claude"));
}

/** Reduces a command or plist to words separated by single spaces, so that each path has only one spelling. */
function simplify(text: string): string {
  return text
    .replace(/(?<![\w/])~(?=\/)|\$HOME\b|\$\{HOME\}/g, () => homedir())
    .replace(/<\/?\w+>|=/g, " ")
    .replaceAll("&amp;", "&")
    .replace(/["'{}\\]/g, "")
    .replace(/\/+(?=[/\s])/g, "")
    .replace(/\s+/g, " ");
}
