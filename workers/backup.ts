import { existsSync } from "node:fs";
import { backUpDaily } from "../lib/archive/backups.ts";
import { recordError } from "../lib/system/error-log.ts";
import { paths } from "../lib/system/paths.ts";

// A process of its own, which backs up a large archive: once a day, and after an erasure has removed the old backups.
try {
  backUpDaily();
} catch (error) {
  // ccrecall may have been uninstalled meanwhile, and then leaves no file behind.
  if (existsSync(paths.archive)) recordError("backup", error);
  process.exitCode = 1;
}
