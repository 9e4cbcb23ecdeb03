import { type Config, checkSetting } from "../config.ts";

/** The flags of `ccrecall install`. A flag that is left out keeps its earlier value. */
export interface InstallOptions {
  bucketMin?: string;
  debounceMin?: string;
  lang?: string;
  hook?: boolean;
  schedule?: boolean;
  mcp?: boolean;
  mcpFor?: string;
  sync?: boolean;
  yes?: boolean;
}

/** The settings that these flags change. */
export function readSettingFlags({ bucketMin, debounceMin, lang }: InstallOptions): Partial<Config> {
  const changes: Partial<Config> = {};
  if (bucketMin !== undefined) changes.bucketMinutes = checkSetting("bucketMinutes", bucketMin, "--bucket-min");
  if (debounceMin !== undefined) {
    changes.debounceMinutes = checkSetting("debounceMinutes", debounceMin, "--debounce-min");
  }
  if (lang !== undefined) changes.summaryLanguage = checkSetting("summaryLanguage", lang, "--lang");
  return changes;
}

export function isOnTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}
