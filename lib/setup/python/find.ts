import { constants, existsSync } from "node:fs";
import { isAllowed, readText } from "../../system/files.ts";
import { asFields } from "../../system/json.ts";
import { dayFilePath, listDayFiles } from "../../timeline/day-file.ts";
import { type HookEntry, listHooks, readHookFile } from "../hook-entries.ts";
import { isPythonHook } from "./ownership.ts";
import { PLUGIN, pythonPlaces } from "./places.ts";

/** The parts of the Python claude-code-recall that were found in this Claude Code folder. */
export interface PythonTool {
  hooks: HookEntry[];
  isPlugin: boolean;
}

const DAY_TITLE = /^\s*# .*\(Claude work log\)/;

export function findPythonTool(): PythonTool | undefined {
  const hooks = listPythonHooks();
  const isPlugin = asFields(readHookFile().enabledPlugins)[PLUGIN] === true;
  const files = [pythonPlaces.config, pythonPlaces.registry, pythonPlaces.script];
  const isHere = hooks.length > 0 || isPlugin || files.some(existsSync) || listDayFiles().some(isPythonDay);
  return isHere ? { hooks, isPlugin } : undefined;
}

export function listPythonHooks(): HookEntry[] {
  return listHooks(readHookFile()).filter(({ handler }) => isPythonHook(handler.command ?? ""));
}

function isPythonDay(date: string): boolean {
  return isAllowed(dayFilePath(date), constants.R_OK) && DAY_TITLE.test(readText(dayFilePath(date)) ?? "");
}
