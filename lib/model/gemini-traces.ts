import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { listFolder, readText } from "../system/files.ts";
import { rmSync } from "../system/retrying-fs.ts";
import type { Variables } from "./provider.ts";
import { CALL_FOLDER_PREFIX } from "./run-program.ts";

/** In the macOS sandbox, Gemini CLI keeps these folders under `.cache`. */
const PROJECT_FOLDERS = [".gemini/tmp", ".gemini/history", ".cache/.gemini/tmp", ".cache/.gemini/history"];

/**
 * Gemini CLI records each request in a folder named after its working directory. This removes the folders of all our
 * calls that have ended, including calls that were killed.
 */
export function clearGeminiTraces(env: Variables): void {
  for (const parent of PROJECT_FOLDERS.map((folder) => join(env.GEMINI_CLI_HOME || homedir(), folder))) {
    for (const name of listFolder(parent).filter((each) => each.startsWith(CALL_FOLDER_PREFIX))) {
      const isRunning = existsSync(readText(join(parent, name, ".project_root"))?.trim() ?? "");
      if (!isRunning) rmSync(join(parent, name), { recursive: true, force: true });
    }
  }
}
