import { homedir } from "node:os";
import { join } from "node:path";
import { paths } from "./paths.ts";

const currentApp = join(paths.app, "current");

/** What install creates or edits, besides `paths`. */
export const places = {
  currentApp,
  launcher: join(currentApp, "bin/ccrecall"),
  /** How the installed skills spell the command. bin/ccrecall reads it. */
  spelling: join(currentApp, "command"),
  record: join(paths.data, "install.json"),
  claudeState: join(process.env.CLAUDE_CONFIG_DIR ? paths.claude : homedir(), ".claude.json"),
  command: join(homedir(), ".local/bin/ccrecall"),
  launchAgents: join(homedir(), "Library/LaunchAgents"),
} as const;
