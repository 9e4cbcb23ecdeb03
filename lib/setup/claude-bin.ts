import { saveSettings } from "../config.ts";
import { findProgram } from "../system/programs.ts";
import { readStoredSettings } from "../system/stored-settings.ts";
import { readRecord, saveRecord } from "./record.ts";

/** Stores where `claude` is, because the daily job has neither the user's PATH nor their variables. */
export function rememberClaudeBin(): void {
  const stored = readStoredSettings().claudeBin;
  const isUsersChoice = stored != null && stored !== readRecord().foundClaudeBin;
  const found = findProgram(process.env.CCRECALL_CLAUDE_BIN || "claude");
  if (isUsersChoice || !found || found === stored) return;
  saveRecord({ foundClaudeBin: found });
  saveSettings({ claudeBin: found });
}
