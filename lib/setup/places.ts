import { homedir } from "node:os";
import { join } from "node:path";
import { paths } from "../system/paths.ts";

const currentApp = join(paths.app, "current");

/** What install creates, besides its entries in other programs' files. */
export const places = {
  currentApp,
  launcher: join(currentApp, "bin/ccrecall"),
  record: join(paths.data, "install.json"),
  command: join(homedir(), ".local/bin/ccrecall"),
  launchAgents: join(homedir(), "Library/LaunchAgents"),
} as const;
